#include "core/plant/transition.h"

#include "core/base/parallel.h"

#include <atomic>

namespace sward {
namespace {

constexpr std::size_t mostIntervals = 32;
constexpr std::size_t mostSpansInKeys = 2'000'000;

/// As a share of the plant's radius.
constexpr float allowedDrift = 0.004F;

/// Of half the angle that a piece may turn between a key and the middle of an interval, 15°. Exports blend vertices in
/// straight lines, which shrinks a leaf by 3% at that angle.
constexpr float leastCosine = 0.9914F;

bool blendFollows(const Spans& first, const Spans& middle, const Spans& last, float tolerance) {
    std::atomic<bool> follows = true;
    parallelRanges(middle.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t limb = begin; limb < end && follows; ++limb) {
            const Pose& pose = middle[limb].tip;
            const glm::vec3 blended = (first[limb].tip.position + last[limb].tip.position) / 2.0F;
            const bool turnsFar =
                pose.size > 0 && std::abs(glm::dot(first[limb].tip.rotation, pose.rotation)) < leastCosine;
            if (turnsFar || glm::distance(blended, pose.position) > tolerance)
                follows = false;
        }
    });
    return follows;
}

} // namespace

Transition::Transition(Kinship kinship, const Figure& before, const Figure& after)
    : kinship_(std::move(kinship)), joined_(kinship_.limbs.size()) {
    const std::size_t count = kinship_.limbs.size();
    for (End* end : {&start_, &finish_})
        *end = {Spans(count), std::vector<Local>(count), std::vector<glm::quat>(count, noRotation)};
    parallelDownTree(kinship_.limbs, [&](std::size_t limb) {
        const Share& was = kinship_.before[limb];
        const Share& is = kinship_.after[limb];
        if (is.whole())
            placeWhole(limb, finish_, is, after);
        if (was.whole())
            placeWhole(limb, start_, was, before);
        else
            placeCollapsed(limb, start_, was, before, finish_);
        if (!is.whole())
            placeCollapsed(limb, finish_, is, after, start_);

        const std::uint32_t parent = kinship_.limbs[limb].parent;
        joined_[limb] = kinship_.limbs[limb].kind == PieceKind::Stem &&
                        start_.spans[limb].base == start_.spans[parent].tip &&
                        finish_.spans[limb].base == finish_.spans[parent].tip;
    });
    start_.rotations = {};
    finish_.rotations = {};
}

void Transition::placeWhole(std::size_t limb, End& end, const Share& share, const Figure& figure) {
    const Piece& piece = figure.skeleton.pieces[share.piece];
    end.spans[limb] = share.within(figure.spans);
    // A stretch of a curved stem has a chord of its own.
    const Span& span = end.spans[limb];
    const bool bends = share.to - share.from < 1 && span.base.smooth + span.tip.smooth > 0;
    const glm::vec3 heading = bends ? normalisedOr(span.tip.position - span.base.position, headingOf(piece.rotation))
                                    : headingOf(piece.rotation);
    end.rotations[limb] = bends ? aim(piece.rotation, heading) : piece.rotation;
    // A later share of a segment starts with the roll that it will have, so the branches that sprout on it do not spin.
    if (share.from > 0)
        end.rotations[limb] = aim(end.rotations[kinship_.limbs[limb].parent] * finish_.locals[limb].rotation, heading);
    end.locals[limb] = {.length = bends ? span.length() : piece.length * (share.to - share.from), .width = piece.width};
    relateToParent(limb, end);
}

void Transition::placeCollapsed(std::size_t limb, End& end, const Share& share, const Figure& figure,
                                const End& other) {
    const std::uint32_t parent = kinship_.limbs[limb].parent;
    Span& span = end.spans[limb] = share.within(figure.spans);
    end.rotations[limb] = glm::normalize(end.rotations[parent] * other.locals[limb].rotation);
    if (share.presence == Presence::Ring) {
        end.locals[limb].width = end.locals[parent].width;
    } else {
        const glm::quat carried = end.rotations[limb] * glm::conjugate(other.rotations[limb]);
        const Span& grown = other.spans[limb];
        span = {{span.base.position, 0, carried * grown.base.rotation, grown.base.colour},
                {span.tip.position, 0, carried * grown.tip.rotation, grown.tip.colour}};
        // A tube that is new as a whole is collapsed as a whole, and keeps its shared rings.
        if (kinship_.limbs[limb].kind == PieceKind::Stem && grown.base == other.spans[parent].tip &&
            end.spans[parent].tip.size == 0)
            span.base = end.spans[parent].tip;
    }
    relateToParent(limb, end);
}

void Transition::relateToParent(std::size_t limb, End& end) const {
    const std::uint32_t parent = kinship_.limbs[limb].parent;
    const glm::quat intoParent = glm::conjugate(end.rotations[parent]);
    const glm::quat intoLimb = glm::conjugate(end.rotations[limb]);
    const Span& span = end.spans[limb];
    Local& local = end.locals[limb];
    local.rotation = intoParent * end.rotations[limb];
    local.offset = intoParent * (span.base.position - end.spans[parent].tip.position);
    local.baseRotation = intoLimb * span.base.rotation;
    local.tipHeading = intoLimb * headingOf(span.tip.rotation);
}

Spans Transition::at(float progress) const {
    if (progress <= 0 || progress >= 1)
        return progress <= 0 ? start_.spans : finish_.spans;
    const auto blend = [progress](auto from, auto to) { return glm::mix(from, to, progress); };
    Spans spans(kinship_.limbs.size());
    std::vector<glm::quat> rotations(spans.size(), noRotation);
    parallelDownTree(kinship_.limbs, [&](std::size_t limb) {
        const std::uint32_t parent = kinship_.limbs[limb].parent;
        const Local& from = start_.locals[limb];
        const Local& to = finish_.locals[limb];
        const Span& was = start_.spans[limb];
        const Span& is = finish_.spans[limb];
        const glm::quat rotation = rotations[limb] =
            glm::normalize(rotations[parent] * blendRotations(from.rotation, to.rotation, progress));

        Span& span = spans[limb];
        span.base = joined_[limb]
                        ? spans[parent].tip
                        : Pose{spans[parent].tip.position + rotations[parent] * blend(from.offset, to.offset),
                               blend(was.base.size, is.base.size),
                               rotation * blendRotations(from.baseRotation, to.baseRotation, progress),
                               blend(was.base.colour, is.base.colour), blend(was.base.smooth, is.base.smooth)};
        span.tip = {span.base.position + headingOf(rotation) * blend(from.length, to.length),
                    blend(was.tip.size, is.tip.size), span.base.rotation, blend(was.tip.colour, is.tip.colour),
                    blend(was.tip.smooth, is.tip.smooth)};
        if (kinship_.limbs[limb].kind == PieceKind::Stem)
            span.tip.rotation =
                aim(span.base.rotation, rotation * normalisedOr(blend(from.tipHeading, to.tipHeading), axisY));
    });
    return spans;
}

float Transition::widthAt(std::size_t limb, float progress) const {
    return glm::mix(start_.locals[limb].width, finish_.locals[limb].width, progress);
}

std::vector<Spans> sampleKeys(const std::function<Spans(float)>& at) {
    std::vector<Spans> keys(2);
    parallelFor(keys.size(), [&](std::size_t end) { keys[end] = at(static_cast<float>(end)); });
    Bounds bounds;
    for (const Spans& end : keys)
        for (const Span& span : end)
            bounds.add(span.tip.position);

    for (std::size_t intervals = 1;
         intervals < mostIntervals && (2 * intervals + 1) * keys[0].size() <= mostSpansInKeys; intervals *= 2) {
        std::vector<Spans> middles(intervals);
        std::atomic<bool> enough = true;
        parallelFor(intervals, [&](std::size_t index) {
            middles[index] = at((static_cast<float>(index) + 0.5F) / static_cast<float>(intervals));
            if (!blendFollows(keys[index], middles[index], keys[index + 1], allowedDrift * bounds.radius()))
                enough = false;
        });
        if (enough)
            break;
        for (std::size_t index = intervals; index-- > 0;)
            keys.insert(keys.begin() + static_cast<std::ptrdiff_t>(index) + 1, std::move(middles[index]));
    }
    return keys;
}

} // namespace sward
