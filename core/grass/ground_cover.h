#pragma once

#include "core/grass/grass_field.h"

namespace sward {

/// A picture of the grass from above, so that the ground under it, and beyond its thinning, can take on its colour.
/// Alpha is how thickly the ground is covered, and the colours are multiplied by it.
class GroundCover {
public:
    /// A block of texels.
    struct Change {
        glm::ivec2 begin{0};
        glm::ivec2 end{0};

        bool empty() const { return begin.x >= end.x || begin.y >= end.y; }
    };

    /// Redraws what differs from the fields that it was last given.
    Change update(const std::vector<GrassField>& fields, const Rectangle& ground);

    /// The first row lies at the lowest z.
    const Image& image() const { return image_; }
    /// The same over bare ground of that colour.
    Image over(Colour soil) const;

private:
    Rectangle changedRegion(const std::vector<GrassField>& fields, const Rectangle& ground) const;

    Image image_;
    Rectangle ground_;
    std::vector<GrassField> fields_;
};

} // namespace sward
