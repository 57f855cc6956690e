#pragma once

#include "core/grass/grass_field.h"
#include "core/mask/ground_map.h"

namespace sward {

/// A top-down colour map of the grass, which tints the ground beneath it and beyond the thinning distance. Alpha is
/// coverage, and the colours are premultiplied.
class GroundCover {
public:
    /// Redraws only the region where `fields` differ from the previous call.
    DirtyRect update(const std::vector<GrassField>& fields, const Rectangle& ground);

    /// Row 0 is at minimum z.
    const Image& image() const { return image_; }
    /// Linear and premultiplied.
    glm::vec4 mean() const;

private:
    std::vector<Rectangle> changesFor(const std::vector<GrassField>& fields) const;

    Image image_;
    GroundMap map_;
    std::vector<GrassField> fields_;
};

/// Of soil under snow and grass, for the light that bounces off the ground. `cover` is `GroundCover::mean`.
glm::vec3 meanGroundAlbedo(glm::vec3 soil, glm::vec4 cover, const Season& season);

/// Coefficients for the brightness of distant grass, fitted to renders without thinning. kits/shaders/canopy.glsl uses
/// them.
glm::vec4 canopyFitOf(GrassTechnique technique);

} // namespace sward
