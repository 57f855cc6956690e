#include "core/plant/passage.h"

#include <algorithm>

namespace sward {
namespace {

float fallOf(std::span<const glm::vec2> falls, std::size_t trim) {
    return trim < falls.size() ? falls[trim].x : 1;
}

/// By piece or by limb: the number of the wound that takes it, from 1.
using Losses = std::vector<std::uint32_t>;

void mark(const Wounds& wounds, Losses& pieces) {
    for (std::uint32_t number = 0; const Wound& wound : wounds)
        std::fill(pieces.begin() + wound.pieces.begin, pieces.begin() + wound.pieces.end, ++number);
}

/// Each branch that is taken shrinks into the point where it was cut.
void shrink(Spans& spans, std::span<const Part> parts, const Losses& losses, float left) {
    std::vector<std::optional<glm::vec3>> origins(std::ranges::max(losses) + 1);
    for (std::size_t index = 1; index < spans.size(); ++index) {
        if (losses[index] == 0)
            continue;
        std::optional<glm::vec3>& origin = origins[losses[index]];
        if (!origin)
            origin = spans[parts[index].parent].tip.position;
        for (Pose* pose : {&spans[index].base, &spans[index].tip}) {
            pose->position = *origin + (pose->position - *origin) * left;
            pose->size *= left;
        }
    }
}

/// A limb that has no piece at the far end goes with what it shrinks into, and such a corner with its polygon.
Losses limbsOf(const Kinship& kinship, const Losses& pieces) {
    Losses limbs;
    for (const Share& share : kinship.after)
        limbs.push_back(pieces[share.piece]);
    const auto lasts = [&](std::uint32_t corner) { return kinship.after[corner].whole(); };
    for (const std::vector<std::uint32_t>& corners : cornersByPolygon(kinship.limbs)) {
        const auto lasting = std::ranges::find_if(corners, lasts);
        for (const std::uint32_t corner : corners)
            if (!lasts(corner))
                limbs[corner] = limbs[lasting == corners.end() ? corners.front() : *lasting];
    }
    return limbs;
}

} // namespace

Figure Station::under(float thirst, std::span<const glm::vec2> falls) const {
    Figure shown = figure;
    if (thirst > 0)
        wilting.apply(shown, thirst);
    for (std::size_t trim = 0; trim < wounds.size(); ++trim) {
        const float left = 1 - fallOf(falls, trim);
        Losses taken(shown.spans.size());
        mark(wounds[trim], taken);
        shrink(shown.spans, partsOf(shown.skeleton), taken, left);
        for (std::size_t index = 0; Piece & piece : shown.skeleton.pieces) {
            piece.tip = shown.spans[index].tip.position;
            piece.length *= taken[index] > 0 ? left : 1;
            piece.width *= taken[index++] > 0 ? left : 1;
        }
    }
    return shown;
}

std::vector<std::uint32_t> Station::gone(std::span<const glm::vec2> falls) const {
    Losses pieces(figure.skeleton.pieces.size());
    for (std::size_t trim = 0; trim < wounds.size(); ++trim)
        if (fallOf(falls, trim) == 1)
            mark(wounds[trim], pieces);
    return pieces;
}

Transition Passage::under(float thirst) const {
    if (thirst == 0 && before_.wounds.empty())
        return untouched();
    return {kinship_, before_.under(thirst), after_.under(thirst, std::vector<glm::vec2>(after_.wounds.size()))};
}

std::vector<Part> Passage::partsIn(const Beat& beat) const {
    std::vector<Part> parts = kinship_.limbs;
    const Losses cutBefore = before_.gone();
    const Losses cutSince = limbsOf(kinship_, after_.gone(beat.falls));
    for (std::size_t limb = 1; limb < parts.size(); ++limb)
        if (cutSince[limb] > 0 || (!kinship_.after[limb].whole() && cutBefore[kinship_.before[limb].piece] > 0))
            parts[limb].kind = PieceKind::Move;
    for (const std::vector<std::uint32_t>& corners : cornersByPolygon(kinship_.limbs))
        if (std::ranges::any_of(corners, [&](std::uint32_t corner) { return parts[corner].kind == PieceKind::Corner; }))
            for (const std::uint32_t corner : corners)
                parts[corner].kind = PieceKind::Corner;
    return parts;
}

Spans Passage::at(const Beat& beat, const Transition& way) const {
    Spans spans = way.at(beat.progress.x);
    for (std::size_t trim = 0; trim < after_.wounds.size(); ++trim) {
        if (const float fall = fallOf(beat.falls, trim); fall > 0) {
            Losses taken(after_.figure.spans.size());
            mark(after_.wounds[trim], taken);
            shrink(spans, kinship_.limbs, limbsOf(kinship_, taken), 1 - fall);
        }
    }
    return spans;
}

std::vector<Spans> Passage::keysOf(const Beat& beat) const {
    const Transition way = under(beat.thirst.x);
    if (beat == beat.frozenAt(0))
        return {at(beat, way)};
    return sampleKeys([&](float share) {
        const Beat moment = beat.frozenAt(share);
        return beat.thirst.x == beat.thirst.y ? at(moment, way) : at(moment, under(moment.thirst.x));
    });
}

} // namespace sward
