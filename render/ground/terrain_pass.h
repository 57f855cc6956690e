#pragma once

#include "render/ground/land_grid.h"

namespace sward {

/// Draws a height field in LOD chunks, and nothing if the ground is a level.
class TerrainPass {
public:
    void prepare(const Frame& frame);
    void precompile(const Frame& frame, const GroundShading& shading, const ComputeRasteriser& rasteriser) {
        grid_.precompile(frame, shading, rasteriser);
    }
    /// `rasteriser` is null for forward shading.
    void draw(const Frame& frame, const GroundShading& shading, bool hasBackdrop, ComputeRasteriser* rasteriser);

private:
    LandGrid grid_{false};
    gl::Buffer chunks_;
};

} // namespace sward
