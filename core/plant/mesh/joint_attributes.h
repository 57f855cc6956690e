#pragma once

#include "core/assets/organ_library.h"
#include "core/base/shadow_grid.h"
#include "core/plant/mesh/plant_mesh.h"

namespace sward {

/// Computes the joint attributes that depend on the whole plant: ring roundness, arc length, wind sway, ambient
/// occlusion and root flare. They depend on one keyframe only, so two meshes of the same age agree.
class JointAttributes {
public:
    /// Distances from the root, in trunk radii, at which a tube needs rings to show the root flare.
    static constexpr std::array<float, 4> flareKnots{0.47F, 1.13F, 2.17F, 3.91F};

    /// Radius multiplier of the root flare, `radii` trunk radii above the root.
    static float flareAt(float radii);

    /// `organGeometry` is indexed by organ.
    JointAttributes(std::span<const NodeInfo> nodes, const Keyframe& keyframe,
                    std::span<const GeometryPointer> organGeometry);

    float plantSize() const { return plantSize_; }
    float trunkRadius() const { return trunkRadius_; }
    float roundnessOf(float radius, float detail) const;

    /// Position of a flare knot along the node: 0 to 1 if the knot is on the node, otherwise outside that range.
    float knotFraction(std::size_t node, float knot) const;

    /// Base radius of the node's tube if that starts at the root, otherwise 0.
    float rootRadiusOf(std::size_t node) const { return tips_[node].rootRadius; }
    /// The fraction of the node's length that is at that arc length from the root.
    float fractionAt(std::size_t node, float arcLength) const;

    /// The joint at fraction `along` of the node's length.
    PackedPose jointAt(std::size_t node, float along, float detail) const;

private:
    struct TipData {
        float arcLength = 0;
        float rootRadius = 0;
        glm::vec2 sway{0};
    };

    std::span<const NodeInfo> nodes_;
    const Keyframe& keyframe_;
    float plantSize_;
    float trunkRadius_ = 0;
    FlatArray<TipData> tips_;
    ShadowGrid crownShadow_;
};

} // namespace sward
