#include "core/edit/plant_structure.h"

#include "core/base/parallel.h"
#include "core/edit/rounding.h"
#include "core/edit/shape_edits.h"
#include "core/plant/shaping/limb_hosts.h"
#include "core/plant/shaping/plant_shaper.h"
#include "core/scene/picking.h"

#include <bit>

namespace sward {
namespace {

/// Calls `visit(node, from, to)` with the pixels of each stem that is in front of the camera.
template <class Visit>
void forEachProjectedStem(const Skeleton& skeleton, const View& view, const glm::mat4& transform, const Visit& visit) {
    const glm::mat4 toClip = view.viewProjection() * transform;
    std::vector<std::optional<glm::vec2>> pixels;
    for (const Node& node : skeleton.nodes) {
        const glm::vec4 clip = toClip * glm::vec4(node.tip, 1);
        pixels.push_back(clip.w > 0
                             ? std::optional((glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) / 2.0F * glm::vec2(view.size))
                             : std::nullopt);
        if (node.kind == NodeKind::Stem && node.length > 0 && node.width > 0 && pixels.back() && pixels[node.parent])
            visit(static_cast<std::uint32_t>(pixels.size() - 1), *pixels[node.parent], *pixels.back());
    }
}

bool segmentsCross(glm::vec2 a, glm::vec2 b, glm::vec2 c, glm::vec2 d) {
    return (perpDot(b - a, c - a) > 0) != (perpDot(b - a, d - a) > 0) &&
           (perpDot(d - c, a - c) > 0) != (perpDot(d - c, b - c) > 0);
}

/// Works on the packed form, since unpacking whole poses would take a third of a drag's time.
std::array<std::uint32_t, 2> turned(std::array<std::uint32_t, 2> packed, glm::quat turn) {
    const auto [x, y, z, w] = std::bit_cast<std::array<std::int16_t, 4>>(packed);
    const glm::quat product = turn * glm::quat(w, x, y, z);
    const glm::i16vec4 snorm(glm::clamp(glm::vec4(product.x, product.y, product.z, product.w), -32767.0F, 32767.0F));
    return std::bit_cast<std::array<std::uint32_t, 2>>(std::array{snorm.x, snorm.y, snorm.z, snorm.w});
}

} // namespace

PlantStructure::PlantStructure(PlantBuilder& builder, int step)
    : program_(builder.cache().program()), word_(builder.derivations().derivation(step)),
      natural_(builder.derivations().buildSkeleton(*word_, true)), axes_(*word_, natural_),
      loads_(computeLoads(natural_)) {
    StepSkeleton edited{natural_, builder.derivations().findCutRanges(*word_, natural_)};
    if (PlantShaper* shaper = builder.shaper()) {
        shaper->apply(*word_, builder.derivations(), edited);
        lostBends_ = shaper->lostBends();
        limbFits_ = shaper->limbFits();
    }
    const CutIds cutIds = edited.markAllCuts();
    shaped_ = std::move(edited.skeleton);
    const auto metres = static_cast<float>(builder.heightFactor());
    for (std::size_t index = 0; Node & node : shaped_.nodes) {
        node.tip *= metres;
        node.length *= metres;
        node.width *= cutIds[index++] > 0 ? 0 : metres;
    }
    shapedLoads_ = computeLoads(shaped_);
}

Bend PlantStructure::bendAt(StemPoint point) const {
    if (point.node >= shaped_.firstAddedNode())
        return {.key = shaped_.keyOfAdded(point.node), .along = roundToDecimals<double>(point.fraction, 2)};
    const AxisPoint onAxis = axes_.pointAt(point);
    return {.key = onAxis.key, .along = roundToDecimals<double>(onAxis.arc / onAxis.length, 4)};
}

Limb PlantStructure::anchorLimb(const Limb& limb, StemPoint point) const {
    return rounded(LimbHosts{natural_, shaped_, axes_, 1}.anchor(limb, point));
}

std::optional<StemPoint> PlantStructure::pickStem(const View& view, const glm::mat4& transform, glm::vec2 pixel,
                                                  float radius) const {
    std::optional<StemPoint> picked;
    float best = 0;
    forEachProjectedStem(shaped_, view, transform, [&](std::uint32_t node, glm::vec2 from, glm::vec2 to) {
        // A trunk is wide, and is picked from farther off its axis.
        const float reach = radius * (1 + std::sqrt(shapedLoads_[node] / shapedLoads_[0]));
        const float nearness = 1 - distanceToSegment(pixel, from, to) / reach;
        const float score = nearness * nearness * nearness * std::sqrt(shapedLoads_[node]);
        if (score > best) {
            best = score;
            picked = {node, nearestOnSegment(pixel, from, to)};
        }
    });
    return picked;
}

std::vector<std::uint32_t> PlantStructure::findCrossedStems(const View& view, const glm::mat4& transform,
                                                            std::span<const glm::vec2> line) const {
    std::vector<std::uint32_t> crossed;
    forEachProjectedStem(shaped_, view, transform, [&](std::uint32_t node, glm::vec2 from, glm::vec2 to) {
        for (std::size_t end = 1; end < line.size(); ++end)
            if (segmentsCross(from, to, line[end - 1], line[end]))
                return crossed.push_back(node);
    });
    const std::vector<bool> isCarried = markCarried(crossed);
    std::erase_if(crossed, [&](std::uint32_t node) { return isCarried[shaped_.nodes[node].parent]; });
    return crossed;
}

std::vector<bool> PlantStructure::markCarried(std::span<const std::uint32_t> nodes) const {
    std::vector<bool> marks(shaped_.nodes.size());
    for (const std::uint32_t node : nodes)
        marks[node] = true;
    for (std::size_t node = 1; node < marks.size(); ++node)
        marks[node] = marks[node] || (marks[shaped_.nodes[node].parent] && !isFixedInSpace(shaped_.nodes[node]));
    return marks;
}

std::vector<bool> PlantStructure::markCut(std::span<const std::uint32_t> nodes) const {
    const PruneTarget target{*program_, word_->word, shaped_};
    CutRanges cuts;
    for (const std::uint32_t node : nodes) {
        const PruneOp op{.key = target.keyOf(target.partToCut(node))};
        for (const CutRanges& ranges : {target.findCutRanges(op, 1), target.findAddedCuts(op, 1)})
            cuts.insert(cuts.end(), ranges.begin(), ranges.end());
    }
    CutIds cutIds(shaped_.nodes.size());
    markCuts(cuts, shaped_, cutIds);
    return {cutIds.begin(), cutIds.end()};
}

PlantMesh moveJoints(const PosedMesh& posed, const Skeleton& before, const Skeleton& after) {
    PlantMesh mesh = *posed.mesh;
    mesh.lods.clear();
    mesh.impostors = {};
    const auto isRing = [&](std::size_t joint) {
        return joint < mesh.ringCount && mesh.firstVertexJointOf(static_cast<std::uint32_t>(joint)) == noNode;
    };
    const std::size_t keyframes = mesh.poses.size() / std::max<std::size_t>(mesh.jointCount, 1);
    parallelRanges(
        mesh.jointCount, [&](std::size_t begin, std::size_t end) __attribute__((flatten)) {
            for (std::size_t joint = begin; joint < end; ++joint) {
                const std::optional<NodeRef> node = nodeOfJoint(posed, static_cast<std::uint32_t>(joint));
                if (!node || node->node >= after.nodes.size())
                    continue;
                const Node& from = before.nodes[node->node];
                const Node& to = after.nodes[node->node];
                if (from.tip == to.tip && from.rotation == to.rotation && from.width == to.width)
                    continue;
                const glm::quat turn = to.rotation * glm::conjugate(from.rotation);
                const float girth = from.width > 0 ? to.width / from.width : 1;
                for (std::size_t keyframe = 0; keyframe < keyframes; ++keyframe) {
                    PackedPose& packed = mesh.poses[keyframe * mesh.jointCount + joint];
                    const float along =
                        from.length > 0 ? nearestOnSegment(packed.position, before.baseOf(from), from.tip) : 1;
                    const StemPoint onAxis{node->node, along};
                    packed.position =
                        onAxis.positionIn(after) + turn * (packed.position - onAxis.positionIn(before)) * girth;
                    packed.rotation = turned(packed.rotation, turn);
                    packed.size *= girth != 1 && isRing(joint) ? girth : 1;
                }
            }
        });
    for (const Node& node : after.nodes)
        mesh.bounds.add(node.tip);
    return mesh;
}

} // namespace sward
