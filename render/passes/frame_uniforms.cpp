#include "render/passes/frame_uniforms.h"

#include "core/grass/wind_field.h"

#include <glm/gtc/matrix_transform.hpp>

namespace sward {
namespace {

/// Plants count at their full size, so that the texels do not swim while they grow.
Bounds castersOf(const Scene& scene) {
    Bounds casters = scene.project->terrain.level && scene.showsGround ? scene.ground->bounds() : Bounds();
    for (const PlacedPlant& plant : scene.plants) {
        casters.add(plant.adult);
        casters.add(plant.posed.mesh->reach, plant.transform);
    }
    for (const Obstacle& obstacle : scene.project->obstacles)
        casters.add(scene.boundsOf(obstacle));
    for (const GrassLayer& layer : scene.project->grass) {
        if (Bounds sown = layer.species != 0 && !layer.hidden ? scene.boundsOf(layer) : Bounds(); !sown.empty()) {
            sown.max.y += static_cast<float>(layer.height);
            casters.add(sown);
        }
    }
    return casters;
}

} // namespace

Cascades::Cascades(const Frame& frame, glm::vec3 toSun) : soft(frame.quality.softShadows) {
    Bounds casters = castersOf(frame.scene);
    if (frame.display.figure)
        casters.add({*frame.display.figure - 1.0F, *frame.display.figure + 2.0F});
    if (casters.radius() <= 0)
        return;

    const glm::mat4 sunView = glm::lookAt(toSun, glm::vec3(0), axisY);
    Bounds seen;
    seen.add(casters, sunView);
    // Sway takes a plant a little beyond its bounds.
    seen = {seen.min - 0.04F * seen.radius(), seen.max + 0.04F * seen.radius()};
    toSunView = glm::scale(glm::mat4(1), {1, 1, 1 / (seen.max.z - seen.min.z)}) *
                glm::translate(glm::mat4(1), {0, 0, -seen.min.z}) * sunView;

    // Each reaches four times as far as the last. Their sizes are whole powers, and they move by whole texels, so that
    // edges hold still while the camera moves.
    const Camera& camera = frame.view.camera;
    const glm::vec3 eye(camera.eye);
    const float gap = glm::distance(eye, glm::clamp(eye, casters.min, casters.max));
    const float wanted = std::min(static_cast<float>(glm::distance(camera.eye, camera.target)), 8 + 2 * gap);
    float reach =
        std::exp2(std::round(std::log2(std::max(wanted, 1e-4F))) + static_cast<float>(most - frame.quality.cascades));
    const float opening = glm::length(glm::vec2(frame.view.size)) / (2 * frame.view.focalLength());
    const float whole = std::max(seen.max.x - seen.min.x, seen.max.y - seen.min.y);
    const auto side = static_cast<float>(frame.quality.shadowSide);

    for (; count < frame.quality.cascades; reach *= 4) {
        const float width = 2 * reach * std::max(std::ceil(opening * 4) / 4, 0.6F);
        if (whole < 1.5F * width) {
            squares[static_cast<std::size_t>(count++)] = {seen.min, 1 / whole, whole / side};
            break;
        }
        const glm::vec2 centre = sunView * glm::vec4(eye - glm::vec3(axesOf(camera)[2]) * (0.55F * reach), 1);
        const float texel = width / side;
        squares[static_cast<std::size_t>(count++)] = {glm::round((centre - width / 2) / texel) * texel, 1 / width,
                                                      texel};
    }
}

FrameUniforms::FrameUniforms(const Frame& frame, const Daylight& light)
    : viewProjection(frame.view.viewProjection()), cameraAxes(axesOf(frame.view.camera)),
      sidePlanes(frame.view.sidePlanes()),
      groundExtent(frame.scene.ground->extent().min, frame.scene.ground->extent().max), eye(frame.view.camera.eye),
      focalLength(frame.view.focalLength()), toSun(light.toSun),
      // Haze keeps its distance when the camera backs off, so that it never hides what is being looked at.
      hazePerMetre(
          static_cast<float>(frame.scene.project->sky.haze /
                             std::max(1500.0, 40 * glm::distance(frame.view.camera.eye, frame.view.camera.target)))),
      sunColour(light.sun),
      windPhase(WindField(frame.scene.project->wind).phaseAt(frame.scene.time + frame.scene.breeze)),
      horizonColour(light.horizon), windLoop(static_cast<float>(frame.scene.project->wind.loop)),
      zenithColour(light.zenith), cloudiness(static_cast<float>(frame.scene.project->sky.clouds)),
      lightFromAbove(light.fromAbove), style(frame.display.style), lightFromBelow(light.fromBelow),
      showsGrid(frame.display.grid), pictureSize(frame.view.size), showsSite(frame.display.site),
      cascades(frame, light.toSun) {}

} // namespace sward
