#pragma once

#include "render/frame/compute_rasteriser.h"
#include "render/ground/ground_shading.h"

namespace sward {

/// Draws the terrain or the backdrop, as instances of a grid of quads.
class LandGrid {
public:
    explicit LandGrid(bool isBackdrop) : isBackdrop_(isBackdrop) {}

    void precompile(const Frame& frame, const GroundShading& shading, const ComputeRasteriser& rasteriser);
    /// Uses the program for the `rasteriser`, or without one for forward shading. Returns whether it shades.
    bool use(const Frame& frame, const GroundShading& shading, const ComputeRasteriser* rasteriser);
    void draw(glm::ivec2 quads, std::size_t instances, ComputeRasteriser* rasteriser);

private:
    std::string_view kind() const { return isBackdrop_ ? "BACKDROP" : ""; }

    bool isBackdrop_;
    gl::LazyProgram forward_{"terrain/land.vert", "terrain/land.frag"};
    gl::LazyProgram deferred_{"terrain/land.comp"};
    gl::IndexBuffer indices_;
    glm::ivec2 quads_{0};
};

} // namespace sward
