#include "core/plant/morph/step_transition.h"

#include <algorithm>

namespace sward {
namespace {

struct CutBatch {
    float progress;
    CutRanges ranges;
};

/// Joins consecutive ops that are equally far along. A trim can be thousands of ops, and a batch is a pass over all
/// nodes.
std::vector<CutBatch> batchCuts(std::span<const CutRanges> cuts, std::span<const glm::vec2> cutProgress) {
    std::vector<CutBatch> batches;
    for (std::size_t op = 0; op < cuts.size(); ++op) {
        const float progress = op < cutProgress.size() ? cutProgress[op].x : 1;
        if (batches.empty() || batches.back().progress != progress)
            batches.push_back({progress, {}});
        std::ranges::copy(cuts[op], std::back_inserter(batches.back().ranges));
    }
    return batches;
}

/// Scales each cut branch toward the point where it was cut.
void shrinkCuts(Keyframe& poses, std::span<const NodeInfo> nodes, const CutIds& cutIds, float remaining) {
    std::vector<std::optional<glm::vec3>> origins(std::ranges::max(cutIds) + 1);
    for (std::size_t index = 1; index < poses.size(); ++index) {
        if (cutIds[index] == 0)
            continue;
        std::optional<glm::vec3>& origin = origins[cutIds[index]];
        if (!origin)
            origin = poses[nodes[index].parent].tip.position;
        for (JointPose* pose : {&poses[index].base, &poses[index].tip}) {
            pose->position = *origin + (pose->position - *origin) * remaining;
            pose->size *= remaining;
        }
    }
}

/// Maps cut ids from new nodes to merged nodes. A lost node takes the id of the node that it collapses into, and a lost
/// corner that of its polygon.
CutIds mergedCutIds(const Correspondence& correspondence, const CutIds& cutIds) {
    CutIds merged;
    for (const NodeSlice& slice : correspondence.after)
        merged.push_back(cutIds[slice.node]);
    const auto survives = [&](std::uint32_t corner) { return correspondence.after[corner].isPresent(); };
    for (const std::vector<std::uint32_t>& corners : cornersByPolygon(correspondence.nodes)) {
        const auto survivor = std::ranges::find_if(corners, survives);
        for (const std::uint32_t corner : corners)
            if (!survives(corner))
                merged[corner] = merged[survivor == corners.end() ? corners.front() : *survivor];
    }
    return merged;
}

} // namespace

PosedSkeleton StepState::posedWith(float wilt, std::span<const glm::vec2> cutProgress) const {
    PosedSkeleton shown = posed;
    if (wilt > 0)
        wilting.apply(shown, wilt);
    for (const CutBatch& batch : batchCuts(cuts, cutProgress)) {
        const float remaining = 1 - batch.progress;
        CutIds taken(shown.poses.size());
        markCuts(batch.ranges, posed.skeleton, taken);
        shrinkCuts(shown.poses, nodeInfosOf(shown.skeleton), taken, remaining);
        for (std::size_t index = 0; Node & node : shown.skeleton.nodes) {
            node.tip = shown.poses[index].tip.position;
            node.length *= taken[index] > 0 ? remaining : 1;
            node.width *= taken[index++] > 0 ? remaining : 1;
        }
    }
    return shown;
}

CutIds StepState::removedNodes(std::span<const glm::vec2> cutProgress) const {
    CutIds cutIds(posed.skeleton.nodes.size());
    for (const CutBatch& batch : batchCuts(cuts, cutProgress))
        if (batch.progress == 1)
            markCuts(batch.ranges, posed.skeleton, cutIds);
    return cutIds;
}

PoseInterpolator StepTransition::interpolatorFor(float wilt) const {
    if (wilt == 0 && before_.cuts.empty())
        return plainInterpolator();
    return {correspondence_, before_.posedWith(wilt),
            after_.posedWith(wilt, std::vector<glm::vec2>(after_.cuts.size()))};
}

std::vector<NodeInfo> StepTransition::nodesIn(const Interval& interval) const {
    std::vector<NodeInfo> nodes = correspondence_.nodes;
    if (before_.cuts.empty() && after_.cuts.empty())
        return nodes;
    const CutIds cutBefore = before_.removedNodes();
    const CutIds cutSince = mergedCutIds(correspondence_, after_.removedNodes(interval.cutProgress));
    for (std::size_t node = 1; node < nodes.size(); ++node)
        if (cutSince[node] > 0 ||
            (!correspondence_.after[node].isPresent() && cutBefore[correspondence_.before[node].node] > 0))
            nodes[node].kind = NodeKind::Move;
    for (const std::vector<std::uint32_t>& corners : cornersByPolygon(correspondence_.nodes))
        if (std::ranges::any_of(corners,
                                [&](std::uint32_t corner) { return nodes[corner].kind == NodeKind::PolygonVertex; }))
            for (const std::uint32_t corner : corners)
                nodes[corner].kind = NodeKind::PolygonVertex;
    return nodes;
}

Keyframe StepTransition::keyframeAt(const Interval& interval, const PoseInterpolator& interpolator) const {
    Keyframe poses = interpolator.at(interval.progress.x);
    for (const CutBatch& batch : batchCuts(after_.cuts, interval.cutProgress)) {
        if (batch.progress > 0) {
            CutIds taken(after_.posed.poses.size());
            markCuts(batch.ranges, after_.posed.skeleton, taken);
            shrinkCuts(poses, correspondence_.nodes, mergedCutIds(correspondence_, taken), 1 - batch.progress);
        }
    }
    return poses;
}

std::vector<Keyframe> StepTransition::sampleKeyframes(const Interval& interval) const {
    const PoseInterpolator interpolator = interpolatorFor(interval.wilt.x);
    if (interval == interval.frozenAt(0))
        return {keyframeAt(interval, interpolator)};
    return sampleAdaptively([&](float fraction) {
        const Interval instant = interval.frozenAt(fraction);
        return interval.wilt.x == interval.wilt.y ? keyframeAt(instant, interpolator)
                                                  : keyframeAt(instant, interpolatorFor(instant.wilt.x));
    });
}

} // namespace sward
