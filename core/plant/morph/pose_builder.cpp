#include "core/plant/morph/pose_builder.h"

#include "core/base/parallel.h"
#include "core/plant/growth/phenology.h"
#include "core/plant/shaping/plant_shaper.h"

#include <cassert>

namespace sward {

StepSkeleton PoseBuilder::buildSkeleton(const Checkpoint& derivation, bool withModuleTables) const {
    StepSkeleton step{derivations_.buildSkeleton(
        derivation, withModuleTables || shaper_ || !derivations_.plan().pruneOpsAt(derivation.generation).empty())};
    step.cuts = derivations_.findCutRanges(derivation, step.skeleton);
    if (shaper_)
        shaper_->apply(derivation, derivations_, step);
    return step;
}

StepState PoseBuilder::buildStepState(const Checkpoint& derivation, bool withModuleTables, bool curved) {
    const lsys::Environment environment = derivations_.environmentOf(derivation);
    auto [skeleton, cuts] = buildSkeleton(derivation, withModuleTables);
    PosedSkeleton posed = poseSkeleton(std::move(skeleton), environment.pipe, curved);
    // What hand edits add raises the budget, or a long hedge would have the triangles of one shrub.
    if (environment.triangles && curved)
        thin_(posed,
              *environment.triangles * (static_cast<double>(posed.poses.size()) / posed.skeleton.firstAddedNode()));
    if (curved && followsSeason_)
        applySeason(posed, *derivations_.program(), environment.season);
    return {
        std::move(posed), {derivations_.program().get(), environment.surroundings, metresPerUnit_()}, std::move(cuts)};
}

PosedSkeleton PoseBuilder::buildPosedSkeleton(const Interval& interval, bool withPoses) {
    assert(interval.startsAtIntegerAge());
    const int step = interval.step + static_cast<int>(interval.progress.x);
    if (step < 0)
        return {};
    const DerivationCache::Pointer word = derivations_.derivation(step);
    if (derivations_.plan().pruneOpsAt(step).empty() && (!withPoses || interval.wilt.x == 0))
        return withPoses || shaper_ ? buildStepState(*word, false, withPoses).posed
                                    : PosedSkeleton{derivations_.buildSkeleton(*word, false)};

    const StepState state = buildStepState(*word, false);
    const std::span cutProgress =
        std::span(interval.cutProgress).first(step == interval.step ? 0 : interval.cutProgress.size());
    PosedSkeleton posed = state.posedWith(withPoses ? interval.wilt.x : 0, cutProgress);
    for (std::size_t node = 0; const std::uint32_t removed : state.removedNodes(cutProgress))
        if (NodeKind& kind = posed.skeleton.nodes[node++].kind; removed)
            kind = NodeKind::Move;
    return posed;
}

StepTransition PoseBuilder::buildTransition(int step, CornerLoss loss, bool curved, Morphing morphing) {
    const DerivationCache::Pointer from = derivations_.derivation(std::max(step, 0));
    lsys::ModuleMap moduleMap;
    derivations_.rederive(step + 1, &moduleMap, nullptr);
    // The cached word may have its skeleton already.
    const DerivationCache::Pointer to = derivations_.derivation(step + 1);
    StepState before{{{.firstNode = {1, 1}, .turtleNode = {0, 0}}}};
    StepState after;
    // These compute on first use, so call them before two threads do.
    metresPerUnit_();
    for (int side = std::max(step, 0); shaper_ && side <= step + 1; ++side)
        shaper_->fitClippings(derivations_, side);
    parallelFor(step < 0 ? 1 : 2, [&](std::size_t side) {
        (side == 0 ? after : before) = buildStepState(side == 0 ? *to : *from, true, curved);
    });
    if (step < 0)
        before.wilting = after.wilting;
    throwIfStopped(derivations_.budget().stop);

    Correspondence correspondence =
        matchNodes({from->word, before.posed}, {to->word, after.posed}, moduleMap, *derivations_.program(), loss);
    // In nearest-vertex mode a new stem starts out invisible, so it cannot close the tube below it.
    for (NodeSlice& slice : correspondence.before)
        if (morphing == Morphing::Nearest && slice.presence == Presence::ZeroLength)
            slice.presence = Presence::Point;
    return {std::move(correspondence), std::move(before), std::move(after)};
}

std::vector<StemSegment> PoseBuilder::segments(double age) {
    return segments(growthInterval(derivations_.plan(), Age(age).step, glm::vec2(Age(age).progress)));
}

std::vector<StemSegment> PoseBuilder::segments(const Interval& interval) {
    const auto isClippedAway = [this](float length, float width) { return shaper_ && length == 0 && width == 0; };
    std::vector<StemSegment> found;
    if (interval.startsAtIntegerAge()) {
        const Skeleton skeleton = buildPosedSkeleton(interval, false).skeleton;
        for (const Node& node : skeleton.nodes)
            if (node.kind == NodeKind::Stem && !isClippedAway(node.length, node.width))
                found.push_back({skeleton.baseOf(node), node.tip, node.width,
                                 static_cast<std::uint32_t>(&node - skeleton.nodes.data())});
        return found;
    }
    const StepTransition transition = buildTransition(interval.step, CornerLoss::Tuck, false);
    const PoseInterpolator interpolator = transition.interpolatorFor(0);
    const Keyframe poses = transition.keyframeAt(interval, interpolator);
    const std::vector<NodeInfo> nodes = transition.nodesIn(interval);
    for (std::size_t node = 0; node < poses.size(); ++node)
        if (const NodeSlice& later = transition.correspondence().after[node];
            nodes[node].kind == NodeKind::Stem &&
            !isClippedAway(poses[node].length(), interpolator.widthAt(node, interval.progress.x)))
            found.push_back({poses[node].base.position, poses[node].tip.position,
                             interpolator.widthAt(node, interval.progress.x), later.isPresent() ? later.node : noNode});
    return found;
}

} // namespace sward
