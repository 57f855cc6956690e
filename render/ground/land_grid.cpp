#include "render/ground/land_grid.h"

#include "core/terrain/height_field.h"

#include <utility>

namespace sward {

void LandGrid::precompile(const Frame& frame, const GroundShading& shading, const ComputeRasteriser& rasteriser) {
    using enum ComputeRasteriser::Stage;
    shading.variantOf(frame, deferred_, !isBackdrop_, {kind(), rasteriser.macroOf(Resolve)});
    deferred_.with({kind(), rasteriser.macroOf(Visibility)});
}

bool LandGrid::use(const Frame& frame, const GroundShading& shading, const ComputeRasteriser* rasteriser) {
    if (rasteriser && !rasteriser->resolves()) {
        deferred_.with({kind(), rasteriser->macro()}).use();
        return false;
    }
    shading.use(frame, rasteriser ? deferred_ : forward_, !isBackdrop_,
                {kind(), rasteriser ? rasteriser->macro() : ""});
    return true;
}

void LandGrid::draw(glm::ivec2 quads, std::size_t instances, ComputeRasteriser* rasteriser) {
    glUniform2i(GridQuadsUniform, quads.x, quads.y);
    if (rasteriser)
        return rasteriser->dispatch(instances * static_cast<std::size_t>(2 * quads.x) *
                                    static_cast<std::size_t>(quads.y));
    if (std::exchange(quads_, quads) != quads)
        indices_.upload(gridIndices(quads));
    // Cull back faces, so that a camera below the ground can still see the scene.
    const gl::ScopedCapability culling(GL_CULL_FACE, true);
    indices_.draw(instances);
}

} // namespace sward
