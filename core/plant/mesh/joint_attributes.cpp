#include "core/plant/mesh/joint_attributes.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <cassert>

namespace sward {

float JointAttributes::flareAt(float radii) {
    constexpr std::array<float, 5> widths{1.55F, 1.3F, 1.14F, 1.05F, 1};
    float below = 0;
    for (std::size_t knot = 0; knot < flareKnots.size(); below = flareKnots[knot++])
        if (radii < flareKnots[knot])
            return glm::mix(widths[knot], widths[knot + 1], (radii - below) / (flareKnots[knot] - below));
    return 1;
}

JointAttributes::JointAttributes(std::span<const NodeInfo> nodes, const Keyframe& keyframe,
                                 std::span<const GeometryPointer> organGeometry)
    : nodes_(nodes), keyframe_(keyframe), plantSize_(plantSizeOf(keyframe)), tips_(nodes.size()),
      crownShadow_(boundsOfTips(keyframe), 14, 1) {
    assert(nodes.size() == keyframe.size());
    tips_[0] = {};
    parallelTopDown(nodes, [&](std::size_t index) {
        const NodeInfo& node = nodes[index];
        const NodePose& pose = keyframe[index];
        const TipData& below = tips_[node.parent];
        TipData& tip = tips_[index] = {below.arcLength + pose.length(), 0, below.sway};

        if (node.kind == NodeKind::Stem) {
            tip.rootRadius = pose.base == keyframe[node.parent].tip && below.rootRadius > 0 ? below.rootRadius
                             : below.arcLength == 0 && pose.base.position == glm::vec3(0)   ? pose.base.size
                                                                                            : 0;
            if (node.followsGround)
                return;
            // Thin stems sway most. The phase varies across the plant so that branches do not move in unison.
            const float thickness = (pose.base.size + pose.tip.size) / (0.008F * plantSize_);
            const float phase =
                glm::dot(pose.base.position + pose.tip.position, glm::vec3(2.9F, 1.3F, 2.3F)) / plantSize_;
            // Damp the sway of curves much longer than the plant's size, which it would otherwise distort.
            const float winding = std::max(below.arcLength / (1.5F * plantSize_), 1.0F);
            tip.sway += pose.length() / ((1 + thickness * thickness) * winding * winding * winding) *
                        glm::vec2(std::cos(phase), std::sin(phase));
        }
    });
    trunkRadius_ = parallelMax(nodes.size(), 0, [this](std::size_t node) { return tips_[node].rootRadius; });

    const auto addOrgan = [&](std::size_t node, std::vector<glm::vec4>& centresAndAreas) {
        if (const JointPose& pose = keyframe[node].tip; nodes[node].kind == NodeKind::Organ && pose.size > 0) {
            const Geometry& geometry = *organGeometry[nodes[node].shapeIndex];
            centresAndAreas.emplace_back(pose.position + pose.rotation * geometry.centre * pose.size,
                                         geometry.area * pose.size * pose.size);
        }
    };
    // In order, since sums of floats depend on it.
    for (const glm::vec4 organ : parallelCollect<glm::vec4>(nodes.size(), parallelGrainSize, addOrgan))
        crownShadow_.addFoliage(organ, organ.w);
    crownShadow_.propagateLight(true);
}

float JointAttributes::roundnessOf(float radius, float detail) const {
    const float thickness = radius * detail / (0.0006F * plantSize_);
    return thickness <= 1 ? 0 : std::min(std::log2(thickness) / 1.8F, maxRoundness);
}

float JointAttributes::knotFraction(std::size_t node, float knot) const {
    return tips_[node].rootRadius > 0 && keyframe_[node].length() > 0 ? fractionAt(node, knot * tips_[node].rootRadius)
                                                                      : -1;
}

float JointAttributes::fractionAt(std::size_t node, float arcLength) const {
    return (arcLength - tips_[nodes_[node].parent].arcLength) / std::max(keyframe_[node].length(), 1e-20F);
}

[[gnu::flatten]] PackedPose JointAttributes::jointAt(std::size_t node, float along, float detail) const {
    const TipData& below = tips_[nodes_[node].parent];
    const TipData& tip = tips_[node];
    const JointPose pose = along == 1 ? keyframe_[node].tip : keyframe_[node].at(along);
    PackedPose joint = PackedPose::of(pose, nodes_[node].kind == NodeKind::Stem ? roundnessOf(pose.size, detail) : 0);
    joint.along = glm::mix(below.arcLength, tip.arcLength, along);
    joint.size *= tip.rootRadius > 0 ? flareAt(joint.along / tip.rootRadius) : 1;
    joint.sway = glm::mix(below.sway, tip.sway, along);
    // An outer leaf can see only half of the sky, so that counts as nearly unoccluded.
    const glm::vec4 sky = crownShadow_.skyAt(pose.position);
    joint.sky = glm::vec4(glm::vec3(sky), glm::smoothstep(0.0F, 0.62F, sky.w)) * 127.0F;
    return joint;
}

} // namespace sward
