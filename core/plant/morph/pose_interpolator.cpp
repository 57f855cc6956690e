#include "core/plant/morph/pose_interpolator.h"

#include "core/base/parallel.h"

#include <atomic>
#include <cassert>

namespace sward {
namespace {

constexpr std::size_t maxSubdivisions = 32;
constexpr std::size_t maxSampledPoses = 2'000'000;

/// As a fraction of the plant's radius.
constexpr float positionTolerance = 0.004F;

/// Quaternion dot product for 15°, the most that a node may rotate between a keyframe and the midpoint to the next.
/// Exports interpolate vertices linearly, which shrinks a leaf by 3% at that angle.
constexpr float minQuatDot = 0.9914F;

bool lerpIsAccurate(const Keyframe& first, const Keyframe& middle, const Keyframe& last, float tolerance) {
    std::atomic<bool> accurate = true;
    parallelRanges(middle.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t node = begin; node < end && accurate; ++node) {
            const JointPose& pose = middle[node].tip;
            const glm::vec3 blended = (first[node].tip.position + last[node].tip.position) / 2.0F;
            const bool turnsFar =
                pose.size > 0 && std::abs(glm::dot(first[node].tip.rotation, pose.rotation)) < minQuatDot;
            if (turnsFar || glm::distance(blended, pose.position) > tolerance)
                accurate = false;
        }
    });
    return accurate;
}

} // namespace

PoseInterpolator::PoseInterpolator(Correspondence correspondence, const PosedSkeleton& before,
                                   const PosedSkeleton& after)
    : correspondence_(std::move(correspondence)), joined_(correspondence_.nodes.size()) {
    assert(correspondence_.before.size() == correspondence_.nodes.size());
    assert(correspondence_.after.size() == correspondence_.nodes.size());
    const std::size_t count = correspondence_.nodes.size();
    for (EndState* end : {&start_, &finish_})
        *end = {Keyframe(count), FlatArray<Local>(count), FlatArray<glm::quat>(count)};
    const auto clear = [this](std::size_t node) {
        for (EndState* end : {&start_, &finish_})
            std::tie(end->poses[node], end->locals[node], end->rotations[node]) =
                std::tuple(NodePose(), Local(), identityRotation);
    };
    clear(0);
    parallelTopDown(correspondence_.nodes, [&](std::size_t node) {
        clear(node);
        const NodeSlice& atStart = correspondence_.before[node];
        const NodeSlice& atEnd = correspondence_.after[node];
        if (atEnd.isPresent())
            placePresent(node, finish_, atEnd, after);
        if (atStart.isPresent())
            placePresent(node, start_, atStart, before);
        else
            placeCollapsed(node, start_, atStart, before, finish_);
        if (!atEnd.isPresent())
            placeCollapsed(node, finish_, atEnd, after, start_);

        const std::uint32_t parent = correspondence_.nodes[node].parent;
        joined_[node] = correspondence_.nodes[node].kind == NodeKind::Stem &&
                        start_.poses[node].base == start_.poses[parent].tip &&
                        finish_.poses[node].base == finish_.poses[parent].tip;
    });
    start_.rotations = {};
    finish_.rotations = {};
}

void PoseInterpolator::placePresent(std::size_t node, EndState& end, const NodeSlice& slice,
                                    const PosedSkeleton& posed) {
    const Node& source = posed.skeleton.nodes[slice.node];
    end.poses[node] = slice.poseIn(posed.poses);
    // A slice of a curved stem has its own chord direction.
    const NodePose& pose = end.poses[node];
    const bool bends = slice.to - slice.from < 1 && pose.base.smooth + pose.tip.smooth > 0;
    const glm::vec3 heading = bends ? normalisedOr(pose.tip.position - pose.base.position, headingOf(source.rotation))
                                    : headingOf(source.rotation);
    end.rotations[node] = bends ? alignHeading(source.rotation, heading) : source.rotation;
    // Later slices of a split segment start with their final roll, so branches that sprout on them do not spin.
    if (slice.from > 0)
        end.rotations[node] =
            alignHeading(end.rotations[correspondence_.nodes[node].parent] * finish_.locals[node].rotation, heading);
    end.locals[node] = {.length = bends ? pose.length() : source.length * (slice.to - slice.from),
                        .width = source.width};
    computeLocal(node, end);
}

void PoseInterpolator::placeCollapsed(std::size_t node, EndState& end, const NodeSlice& slice,
                                      const PosedSkeleton& posed, const EndState& other) {
    const std::uint32_t parent = correspondence_.nodes[node].parent;
    NodePose& pose = end.poses[node] = slice.poseIn(posed.poses);
    end.rotations[node] = glm::normalize(end.rotations[parent] * other.locals[node].rotation);
    if (slice.presence == Presence::ZeroLength) {
        end.locals[node].width = end.locals[parent].width;
    } else {
        const glm::quat deltaRotation = end.rotations[node] * glm::conjugate(other.rotations[node]);
        const NodePose& grown = other.poses[node];
        pose = {{pose.base.position, 0, deltaRotation * grown.base.rotation, grown.base.colour},
                {pose.tip.position, 0, deltaRotation * grown.tip.rotation, grown.tip.colour}};
        // A new branch shrinks to one point, with its segments still joined.
        if (correspondence_.nodes[node].kind == NodeKind::Stem && grown.base == other.poses[parent].tip &&
            end.poses[parent].tip.size == 0)
            pose.base = end.poses[parent].tip;
    }
    computeLocal(node, end);
}

void PoseInterpolator::computeLocal(std::size_t node, EndState& end) const {
    const std::uint32_t parent = correspondence_.nodes[node].parent;
    const glm::quat intoParent = glm::conjugate(end.rotations[parent]);
    const glm::quat intoNode = glm::conjugate(end.rotations[node]);
    const NodePose& pose = end.poses[node];
    Local& local = end.locals[node];
    local.rotation = intoParent * end.rotations[node];
    local.offset = intoParent * (pose.base.position - end.poses[parent].tip.position);
    local.baseRotation = intoNode * pose.base.rotation;
    local.tipRotation = intoNode * pose.tip.rotation;
}

Keyframe PoseInterpolator::at(float progress) const {
    Keyframe poses(correspondence_.nodes.size());
    if (progress <= 0 || progress >= 1) {
        const Keyframe& end = progress <= 0 ? start_.poses : finish_.poses;
        parallelEach(poses.size(), [&](std::size_t node) { poses[node] = end[node]; });
        return poses;
    }
    const auto blend = [progress](auto from, auto to) { return glm::mix(from, to, progress); };
    FlatArray<glm::quat> rotations(poses.size());
    poses[0] = {};
    rotations[0] = identityRotation;
    // Inlining the quaternion maths nearly halves the time.
    parallelTopDown(
        correspondence_.nodes, [&](std::size_t node) __attribute__((flatten)) {
            const std::uint32_t parent = correspondence_.nodes[node].parent;
            const Local& from = start_.locals[node];
            const Local& to = finish_.locals[node];
            const NodePose& atStart = start_.poses[node];
            const NodePose& atEnd = finish_.poses[node];
            const glm::quat rotation = rotations[node] =
                glm::normalize(rotations[parent] * nlerp(from.rotation, to.rotation, progress));

            NodePose& pose = poses[node];
            pose.base = joined_[node]
                            ? poses[parent].tip
                            : JointPose{.position = poses[parent].tip.position +
                                                    rotations[parent] * blend(from.offset, to.offset),
                                        .size = blend(atStart.base.size, atEnd.base.size),
                                        .rotation = rotation * nlerp(from.baseRotation, to.baseRotation, progress),
                                        .colour = blend(atStart.base.colour, atEnd.base.colour),
                                        .smooth = blend(atStart.base.smooth, atEnd.base.smooth)};
            pose.tip = {.position = pose.base.position + headingOf(rotation) * blend(from.length, to.length),
                        .size = blend(atStart.tip.size, atEnd.tip.size),
                        .rotation = pose.base.rotation,
                        .colour = blend(atStart.tip.colour, atEnd.tip.colour),
                        .smooth = blend(atStart.tip.smooth, atEnd.tip.smooth)};
            if (const NodeInfo& info = correspondence_.nodes[node]; info.hasProfile())
                pose.tip.rotation = rotation * nlerp(from.tipRotation, to.tipRotation, progress);
            else if (info.kind == NodeKind::Stem)
                pose.tip.rotation = alignHeading(
                    pose.base.rotation,
                    rotation * normalisedOr(blend(headingOf(from.tipRotation), headingOf(to.tipRotation)), axisY));
        });
    return poses;
}

float PoseInterpolator::widthAt(std::size_t node, float progress) const {
    return glm::mix(start_.locals[node].width, finish_.locals[node].width, progress);
}

std::vector<Keyframe> sampleAdaptively(const std::function<Keyframe(float)>& at) {
    std::vector<Keyframe> keyframes(2);
    parallelFor(keyframes.size(), [&](std::size_t end) { keyframes[end] = at(static_cast<float>(end)); });
    Bounds bounds = boundsOfTips(keyframes[0]);
    bounds.add(boundsOfTips(keyframes[1]));

    for (std::size_t subdivisions = 1;
         subdivisions < maxSubdivisions && (2 * subdivisions + 1) * keyframes[0].size() <= maxSampledPoses;
         subdivisions *= 2) {
        std::vector<Keyframe> middles(subdivisions);
        std::atomic<bool> enough = true;
        parallelFor(subdivisions, [&](std::size_t index) {
            middles[index] = at((static_cast<float>(index) + 0.5F) / static_cast<float>(subdivisions));
            if (enough && !lerpIsAccurate(keyframes[index], middles[index], keyframes[index + 1],
                                          positionTolerance * bounds.radius()))
                enough = false;
        });
        if (enough)
            break;
        for (std::size_t index = subdivisions; index-- > 0;)
            keyframes.insert(keyframes.begin() + static_cast<std::ptrdiff_t>(index) + 1, std::move(middles[index]));
    }
    return keyframes;
}

} // namespace sward
