#pragma once

#include "core/model/project.h"

namespace sward {

/// A picture of the ground from above, in which the grass tints the soil, so that thinned grass far away has a ground
/// of its own colour to fade into. Alpha is how thickly the ground is covered.
class GroundCover {
public:
    /// A block of texels.
    struct Change {
        glm::ivec2 begin{0};
        glm::ivec2 end{0};

        bool empty() const { return begin.x >= end.x || begin.y >= end.y; }
    };

    /// Redraws what differs from the project that it was last given.
    Change update(const Project& project);

    /// The first row lies at the lowest z.
    const Image& image() const { return image_; }

private:
    Rectangle changedRegion(const Project& project, const Rectangle& ground) const;

    Image image_;
    Terrain terrain_;
    std::vector<GrassLayer> layers_;
};

} // namespace sward
