#pragma once

#include "core/base/shadow_grid.h"
#include "core/look/wardrobe.h"
#include "core/plant/plant_mesh.h"

namespace sward {

/// From the root to the farthest tip.
float sizeOf(const Spans& key);

/// What follows, at one key, from where each part stands in the whole plant. It depends on the picture alone, so two
/// meshes that show the same age agree in it.
class Bearing {
public:
    /// Distances from the root, in its radii, at which a tube needs rings to show the flare.
    static constexpr std::array<float, 4> flareKnots{0.47F, 1.13F, 2.17F, 3.91F};

    /// `shapes` are by organ.
    Bearing(std::span<const Part> parts, const Spans& key, std::span<const ShapePointer> shapes);

    float size() const { return size_; }
    float roundnessOf(float radius, float detail) const;

    /// Where a knot of the flare lies along the part, from 0 to 1; outside that if it is not on it.
    float knotOn(std::size_t part, float knot) const;

    /// The joint `along` the way through a part.
    PackedPose jointOn(std::size_t part, float along, float detail) const;

private:
    struct Reached {
        float along = 0;
        float rootRadius = 0; ///< Of the tube that it belongs to, if that starts at the root.
        glm::vec2 sway{0};
    };

    std::span<const Part> parts_;
    const Spans& key_;
    float size_;
    std::vector<Reached> tips_;
    ShadowGrid crown_;
};

} // namespace sward
