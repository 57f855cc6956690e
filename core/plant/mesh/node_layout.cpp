#include "core/plant/mesh/node_layout.h"

#include "core/base/parallel.h"
#include "core/plant/mesh/ring_shaper.h"

#include <algorithm>
#include <bit>

namespace sward {
namespace {

// Both are fractions of the plant's size.
/// Maximum distance of a tube from its curve.
constexpr float curveTolerance = 0.0005F;
/// Distance between the rings of a stem with fluting or moss.
constexpr float shapedRingSpacing = 0.013F;

} // namespace

NodeLayout planNode(std::span<const NodeInfo> nodes, std::size_t index, std::span<const Keyframe> keyframes,
                    std::span<const std::unique_ptr<JointAttributes>> attributes, const OrganLibrary& organs, int lod) {
    const NodeInfo& node = nodes[index];
    NodeLayout layout;
    layout.drawn = (node.kind == NodeKind::Stem || node.kind == NodeKind::Organ) &&
                   std::ranges::any_of(keyframes, [&](const Keyframe& keyframe) {
                       return keyframe[index].base.size + keyframe[index].tip.size > 0;
                   });
    if (!layout.drawn || !node.isTube(organs.program()))
        return layout;

    const lsys::MaterialDecl& material = organs.material(node.material);
    const float detail = layout.detail = organs.stemDetail(node.material) / static_cast<float>(1 << (2 * lod));
    float bends = 1;
    float length = 0;
    bool isFlared = false;
    for (std::size_t keyframe = 0; keyframe < keyframes.size(); ++keyframe) {
        const NodePose& pose = keyframes[keyframe][index];
        const JointAttributes& own = *attributes[keyframe];
        if (pose.base.position == pose.tip.position)
            continue;
        layout.roundness = std::max(layout.roundness, own.roundnessOf(std::max(pose.base.size, pose.tip.size), detail));
        bends = std::max(bends, std::sqrt(pose.bulge() * detail / (curveTolerance * own.plantSize())));
        length = std::max(length, pose.length() / own.plantSize());
        for (std::size_t knot = 0; knot < JointAttributes::flareKnots.size() && lod == 0 && own.rootRadiusOf(index) > 0;
             ++knot) {
            const float fraction = own.knotFraction(index, JointAttributes::flareKnots[knot]);
            isFlared = isFlared || fraction > 0;
            if (std::abs(fraction - 0.5F) < 0.499F)
                layout.knots |= static_cast<std::uint8_t>(1U << knot);
        }
    }
    const bool isThick = layout.roundness > RingShaper::minRoundness;
    const bool isUneven = isThick && RingShaper::isUneven(material);
    if (isUneven)
        bends = std::max(bends, length * std::sqrt(detail) / shapedRingSpacing);
    layout.shaped = isUneven || node.hasProfile() || (isThick && isFlared && material.isWoody());
    layout.bends = static_cast<std::uint8_t>(std::min<float>(std::ceil(bends), NodeLayout::maxBends));
    layout.tube.subdivisions = layout.bends + static_cast<std::uint32_t>(std::popcount(layout.knots));
    layout.tube.sides = layout.tube.baseSides = layout.tube.tipSides =
        std::max(3U << static_cast<unsigned>(std::ceil(layout.roundness)),
                 isUneven || node.hasProfile() ? maxSides >> std::min(lod, 2) : 0);
    return layout;
}

void weldTubes(std::span<const NodeInfo> nodes, std::span<const Keyframe> keyframes, const lsys::Program& program,
               std::span<NodeLayout> layouts) {
    std::vector<std::uint8_t> canWeld(nodes.size());
    parallelEach(nodes.size(), [&](std::size_t index) {
        const std::uint32_t parent = nodes[index].parent;
        // Rotation does not matter for rings of zero radius.
        const auto sharesRing = [&](const Keyframe& keyframe) {
            const JointPose& base = keyframe[index].base;
            const JointPose& below = keyframe[parent].tip;
            return base.size == 0 && below.size == 0 ? base.position == below.position : base == below;
        };
        canWeld[index] = layouts[index].drawn && layouts[parent].drawn && nodes[index].isTube(program) &&
                         nodes[parent].isTube(program) && std::ranges::all_of(keyframes, sharesRing);
    });
    for (std::size_t index = 1; index < nodes.size(); ++index) {
        if (!canWeld[index])
            continue;
        const std::uint32_t parent = nodes[index].parent;
        NodeLayout& layout = layouts[index];
        layout.welded = layouts[parent].tube.closedTip;
        if (!layout.welded)
            continue;
        Tube& below = layouts[parent].tube;
        below.closedTip = layout.tube.closedBase = false;
        below.tipSides = layout.tube.baseSides = std::max(below.tipSides, layout.tube.sides);
        layout.tube.ownsBase = nodes[index].material != nodes[parent].material ||
                               nodes[index].startMaterial != nodes[parent].startMaterial;
    }
    // A ribbon has no inside to close.
    const std::vector<lsys::Profile>& profiles = program.profiles;
    for (std::size_t index = 1; index < nodes.size() && !profiles.empty(); ++index)
        if (const NodeInfo& node = nodes[index]; node.hasProfile() && profiles[node.shapeIndex - 1].isOpen)
            layouts[index].tube.closedBase = layouts[index].tube.closedTip = false;
}

} // namespace sward
