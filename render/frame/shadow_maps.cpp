#include "render/frame/shadow_maps.h"

#include "core/base/parallel.h"

#include <glm/gtc/matrix_transform.hpp>

#include <cassert>

namespace sward {
namespace {

/// Uses the plants' adult bounds, so that shadow texels do not swim while they grow.
Bounds shadowCasterBounds(const Scene& scene) {
    Bounds casters = scene.project->terrain.meshAsset && scene.showsGround ? scene.ground->bounds() : Bounds();
    casters.add(scene.scatterBounds().first);
    const auto addPlant = [&](Bounds& bounds, std::size_t index) {
        bounds.add(scene.plants[index].adultBounds);
        bounds.add(scene.plants[index].posed.mesh->bounds, scene.plants[index].transform);
    };
    casters = parallelReduce(
        scene.plants.size(), casters, addPlant, [](Bounds& all, const Bounds& part) { all.add(part); }, plantsPerTask);
    for (const Obstacle& obstacle : scene.project->obstacles)
        casters.add(scene.boundsOf(obstacle));
    for (const GrassLayer& layer : scene.project->grass) {
        if (Bounds layerBounds = layer.species != 0 && !layer.hidden ? scene.boundsOf(layer) : Bounds();
            !layerBounds.empty()) {
            layerBounds.max.y += static_cast<float>(layer.height);
            casters.add(layerBounds);
        }
    }
    return casters;
}

/// With a margin, since wind sway moves a plant slightly outside its bounds.
Bounds inSunView(const Bounds& bounds, const glm::mat4& sunView) {
    Bounds seen;
    seen.add(bounds, sunView);
    return {seen.min - 0.04F * seen.radius(), seen.max + 0.04F * seen.radius()};
}

Cascades::Region snappedRegion(glm::vec2 centre, float width, int texels) {
    const float texel = width / static_cast<float>(texels);
    return {glm::round((centre - width / 2) / texel) * texel, 1 / width, texel};
}

} // namespace

Cascades::Cascades(const Frame& frame, glm::vec3 toSun) {
    assert(frame.quality.cascades <= maxCascades);
    const glm::mat4 sunView = glm::lookAt(toSun, glm::vec3(0), toSun.y > 0.9999F ? axisZ : axisY);
    Bounds casters = shadowCasterBounds(frame.scene);
    if (frame.display.scaleFigure)
        casters.add({*frame.display.scaleFigure - 1.0F, *frame.display.scaleFigure + 2.0F});
    if (casters.radius() > 0)
        placeCascades(frame, casters, sunView);

    // The depths reach down to the ground under a low sun, since a penumbra depends on how far a shadow falls.
    Bounds all = inSunView(casters, sunView);
    all.add(inSunView(placeGrassMap(frame, sunView), sunView));
    if (all.radius() <= 0)
        return;
    const float lowest = std::min(casters.min.y, frame.scene.ground->bounds().min.y);
    all.min.z -= casters.empty() ? 0 : (casters.max.y - lowest) / std::max(toSun.y, 0.2F);
    depthRange = all.max.z - all.min.z;
    toSunView =
        glm::scale(glm::mat4(1), {1, 1, 1 / depthRange}) * glm::translate(glm::mat4(1), {0, 0, -all.min.z}) * sunView;
}

Bounds Cascades::placeGrassMap(const Frame& frame, const glm::mat4& sunView) {
    // Beyond this many heights, a blade's shadow is narrower than a texel.
    constexpr double rangeInHeights = 26;
    for (const GrassLayer& layer : frame.scene.project->grass)
        if (frame.quality.grassShadows && frame.scene.showsGround && layer.species == 0 && !layer.hidden)
            grassRange = std::max(grassRange, static_cast<float>(rangeInHeights * layer.height));
    if (grassRange == 0)
        return {};
    const glm::vec3 middle = frame.view.camera.eye - cameraAxes(frame.view.camera)[2] * (0.5 * grassRange);
    const float width = 1.6F * grassRange;
    regions[grassCascade] = snappedRegion(sunView * glm::vec4(middle, 1), width, frame.quality.shadowMapSize);
    return {middle - width, middle + width};
}

void Cascades::placeCascades(const Frame& frame, const Bounds& casters, const glm::mat4& sunView) {
    const Bounds sunBounds = inSunView(casters, sunView);
    // Each cascade has four times the range of the previous one. Ranges are powers of two and positions snap to texels,
    // so shadow edges stay stable while the camera moves.
    const Camera& camera = frame.view.camera;
    const glm::vec3 cameraPosition(camera.eye);
    const float gap = glm::distance(cameraPosition, glm::clamp(cameraPosition, casters.min, casters.max));
    const float wanted = std::min(static_cast<float>(glm::distance(camera.eye, camera.target)), 8 + 2 * gap);
    float range = std::exp2(std::round(std::log2(std::max(wanted, 1e-4F))) +
                            static_cast<float>(maxCascades - frame.quality.cascades));
    const float tanHalfFov = glm::length(glm::vec2(frame.view.size)) / (2 * frame.view.focalLength());
    const float casterWidth = std::max(sunBounds.max.x - sunBounds.min.x, sunBounds.max.y - sunBounds.min.y);

    for (; count < frame.quality.cascades; range *= 4) {
        const float width = 2 * range * std::max(std::ceil(tanHalfFov * 4) / 4, 0.6F);
        if (casterWidth < 1.5F * width) {
            // In quarter octaves, so that the texels stay put while a caster moves a little.
            regions[static_cast<std::size_t>(count++)] =
                snappedRegion((sunBounds.min + sunBounds.max) / 2.0F,
                              std::exp2(std::ceil(4 * std::log2(casterWidth)) / 4), frame.quality.shadowMapSize);
            break;
        }
        const glm::vec2 centre =
            sunView * glm::vec4(cameraPosition - glm::vec3(cameraAxes(camera)[2]) * (0.55F * range), 1);
        regions[static_cast<std::size_t>(count++)] = snappedRegion(centre, width, frame.quality.shadowMapSize);
    }
}

void ShadowMaps::prepare(const Cascades& cascades) {
    uniforms_.allocate(sizeof cascades, &cascades);
    uniforms_.bindUniforms(ShadowBlock);
    glBindTextureUnit(ShadowUnit, placeholder_.name());
}

bool ShadowMaps::Maps::reserve(GLenum format, int side, int layers) {
    const glm::ivec3 wanted(glm::ivec2(layers > 0 ? side : std::max(size.x, 1)), std::max({layers, size.z, 1}));
    if (wanted == size)
        return false;
    texture = gl::makeTextureArray(format, wanted, 1);
    gl::setNearestFilter(texture);
    size = wanted;
    return true;
}

void ShadowMaps::draw(const Cascades& cascades, int size, const std::function<void(int)>& drawCasters) {
    depths_.reserve(GL_DEPTH_COMPONENT32F, size, cascades.layers());
    glNamedFramebufferDrawBuffer(target_.name(), GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, target_.name());
    glViewport(0, 0, size, size);
    for (int layer = 0; layer < cascades.layers(); ++layer) {
        glNamedFramebufferTextureLayer(target_.name(), GL_DEPTH_ATTACHMENT, depths_.texture.name(), 0, layer);
        glClear(GL_DEPTH_BUFFER_BIT);
        drawCasters(layer < cascades.count ? layer : grassCascade);
    }
    glBindTextureUnit(ShadowUnit, depths_.texture.name());
}

void ShadowMaps::rasterise(const Cascades& cascades, int size, bool isDrawn, const std::function<void()>& drawCasters) {
    if (depthBits_.reserve(GL_R32UI, size, cascades.layers()))
        depthBitsAsFloats_ = gl::makeArrayView(depthBits_.texture, GL_R32F, depthBits_.size.z);
    clear_.with({isDrawn ? "COPY" : ""}).use();
    gl::dispatchOver(depthBits_.texture, GL_R32UI, {size, size, cascades.layers()},
                     {imageGroupSide, imageGroupSide, 1});
    glBindImageTexture(RasterImage, depthBits_.texture.name(), 0, GL_TRUE, 0, GL_READ_WRITE, GL_R32UI);
    drawCasters();
    glBindTextureUnit(ShadowUnit, depthBitsAsFloats_.name());
}

} // namespace sward
