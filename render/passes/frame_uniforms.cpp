#include "render/passes/frame_uniforms.h"

#include "core/grass/wind_field.h"

#include <glm/gtc/matrix_transform.hpp>

namespace sward {

FrameUniforms::FrameUniforms(const Frame& frame)
    : viewProjection(frame.view.viewProjection()), cameraAxes(axesOf(frame.view.camera)),
      sidePlanes(frame.view.sidePlanes()),
      groundExtent(frame.scene.ground->extent().min, frame.scene.ground->extent().max), eye(frame.view.camera.eye),
      focalLength(frame.view.focalLength()), toSun(glm::normalize(glm::vec3(-0.66F, 0.62F, 0.36F))),
      // Haze keeps its distance when the camera backs off, so that it never hides what is being looked at.
      hazeDistance(
          std::max(500.0F, 40 * static_cast<float>(glm::distance(frame.view.camera.eye, frame.view.camera.target)))),
      pictureSize(frame.view.size),
      windPhase(WindField(frame.scene.project->wind).phaseAt(frame.scene.time + frame.scene.breeze)) {
    fitShadow(frame);
}

// The map is fitted to the full-grown plants, so that its texels do not swim while they grow.
void FrameUniforms::fitShadow(const Frame& frame) {
    const glm::mat4 sunView = glm::lookAt(toSun, glm::vec3(0), axisY);
    Bounds casters;
    for (const PlacedPlant& plant : frame.scene.plants) {
        casters.add(plant.adult, sunView);
        casters.add(plant.posed.mesh->reach, sunView * plant.transform);
    }
    if (casters.radius() <= 0)
        return;
    const glm::vec3 size = glm::max(casters.max - casters.min, casters.radius() * 0.1F) * 1.02F;
    toShadow =
        glm::scale(glm::mat4(1), 1.0F / size) * glm::translate(glm::mat4(1), size / 2.0F - casters.centre()) * sunView;
    shadowTexel = std::max(size.x, size.y) / static_cast<float>(frame.quality.shadowSide);
}

} // namespace sward
