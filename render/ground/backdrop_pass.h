#pragma once

#include "render/ground/land_grid.h"

namespace sward {

/// The heights of the ground's edge fade out over this multiple of its diagonal.
inline constexpr float backdropBlendInSizes = 0.6F;

/// Draws the land from the ground's edge to the horizon.
class BackdropPass {
public:
    static bool isShownIn(const Frame& frame) {
        return frame.scene.project->sky.backdrop != Backdrop::None && !frame.display.transparent;
    }

    /// For the program in use, which includes shaders/terrain/backdrop.glsl.
    static void setShape(const Scene& scene);

    void precompile(const Frame& frame, const GroundShading& shading, const ComputeRasteriser& rasteriser) {
        grid_.precompile(frame, shading, rasteriser);
    }
    /// `rasteriser` is null for forward shading.
    void draw(const Frame& frame, const GroundShading& shading, ComputeRasteriser* rasteriser);

private:
    LandGrid grid_{true};
};

} // namespace sward
