#include "render/ground/backdrop_pass.h"

namespace sward {

void BackdropPass::setShape(const Scene& scene) {
    const Project& project = *scene.project;
    const Bounds& ground = scene.ground->bounds();
    glUniform2f(BackdropShapeUniform,
                project.terrain.meshAsset ? ground.min.y - 0.002F * ground.radius()
                                          : glm::mix(ground.min.y, ground.max.y, 0.35F),
                project.sky.backdrop == Backdrop::Hills && project.terrain != studioTerrain() ? 1 : 0);
}

void BackdropPass::draw(const Frame& frame, const GroundShading& shading, ComputeRasteriser* rasteriser) {
    if (grid_.use(frame, shading, rasteriser)) {
        // A meadow goes on to the horizon, but a few tufts on bare ground do not.
        const glm::vec4 mean = shading.meanCover();
        const glm::vec4 cover = mean / std::max(mean.a, 1e-3F) * 0.99F * glm::smoothstep(0.1F, 0.45F, mean.a);
        const glm::vec3 soil = shading.meanSoil(frame.scene.project->terrain);
        glUniform4fv(BackdropCoverUniform, 1, &cover.x);
        glUniform3f(SoilUniform, soil.r, soil.g, soil.b);
    }
    setShape(frame.scene);
    // A multiple of 8 around puts a vertex on each corner of the ground.
    grid_.draw(frame.quality.isPreview ? glm::ivec2(48, 14) : glm::ivec2(320, 72), 1, rasteriser);
}

} // namespace sward
