#include "core/plant/wilting.h"

#include "core/plant/thickness.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>

namespace sward {
namespace {

/// What a soft shoot turns by in all, at full thirst.
constexpr float fullDroopRadians = 2.1F;

float shareOfLot(std::uint8_t lot) {
    return static_cast<float>(lot) / 255;
}

/// An upright stem has no way to fall of itself, so its lot gives it one.
glm::quat sag(glm::vec3 heading, float radians, std::uint8_t lot) {
    const float bearing = glm::two_pi<float>() * shareOfLot(lot);
    const glm::vec3 down = glm::normalize(glm::vec3(0.25F * std::cos(bearing), -1, 0.25F * std::sin(bearing)));
    const float most = 0.8F * std::acos(std::clamp(glm::dot(heading, down), -1.0F, 1.0F));
    return glm::angleAxis(std::min(radians, most), normalisedOr(glm::cross(heading, down), axisX));
}

/// Through yellow to the brown of a dead leaf, as light as it was.
glm::vec3 browned(glm::vec3 colour, float thirst, std::uint8_t lot) {
    const float onset = 0.15F + 0.95F * shareOfLot(lot);
    const float lightness = 0.5F * std::sqrt(std::max({colour.r, colour.g, colour.b}));
    colour =
        glm::mix(colour, lightness * glm::vec3(1.25F, 1, 0.16F), glm::smoothstep(onset - 0.15F, onset + 0.1F, thirst));
    return glm::mix(colour, lightness * glm::vec3(0.78F, 0.44F, 0.14F), glm::smoothstep(onset, onset + 0.3F, thirst));
}

/// By piece: the earlier stem that it repeats, from the same end, or else itself. Only that one is drawn, so both must
/// bend as one.
std::vector<std::uint32_t> leadersOf(const Skeleton& skeleton) {
    std::vector<std::uint32_t> leaders = originalsOf(skeleton);
    for (std::uint32_t index = 0; const Piece& piece : skeleton.pieces) {
        if (leaders[index] == noPiece ||
            glm::distance(skeleton.pieces[leaders[index]].tip, piece.tip) > piece.length / 2)
            leaders[index] = index;
        ++index;
    }
    return leaders;
}

} // namespace

void Wilting::apply(Figure& figure, float thirst) const {
    const Spans upright = figure.spans;
    const std::vector<std::uint32_t> leaders = leadersOf(figure.skeleton);
    std::vector<float> beyond = figure.skeleton.lengthsBeyond();
    for (std::size_t index = beyond.size(); index-- > 1;)
        beyond[leaders[index]] = std::max(beyond[leaders[index]], beyond[index]);
    // A herb is soft for half its length, and a tree at its twigs alone.
    const float soft =
        std::max(std::min(0.45F * beyond[0], static_cast<float>(0.6 / metres) + 0.08F * beyond[0]), 1e-20F);
    const auto bentAt = [&](float fromTip) { return std::pow(std::max(1 - fromTip / soft, 0.0F), 2.0F); };

    std::vector<glm::quat> turns(upright.size(), noRotation);
    for (std::size_t index = 1; index < upright.size(); ++index) {
        Piece& piece = figure.skeleton.pieces[index];
        const Span& was = upright[index];
        Span& span = figure.spans[index];
        const glm::vec3 base = figure.spans[piece.parent].tip.position +
                               turns[piece.parent] * (was.base.position - upright[piece.parent].tip.position);
        const bool isLeaf =
            piece.kind == PieceKind::Organ && program->organs[piece.shape].form != lsys::OrganForm::Ball;
        const float limpness = isLeaf ? glm::smoothstep(0.0F, 0.4F, thirst - 0.6F * shareOfLot(piece.lot)) : 0;

        // A soft side shoot also gives way where it is attached.
        const float atBase = bentAt(beyond[index] + piece.length);
        const bool startsShoot = piece.kind == PieceKind::Stem && !piece.continuesAxis;
        const float along = (bentAt(beyond[index]) - atBase) * std::min(0.5F * soft / (piece.length + 1e-20F), 1.0F);
        const float bend = thirst * fullDroopRadians * (along + (startsShoot ? 0.5F * atBase : 0));
        glm::quat& turn = turns[index] = turns[piece.parent];
        turn = glm::normalize(sag(turn * piece.rotation * axisY, bend + 1.1F * limpness, piece.lot) * turn);

        const glm::vec3 chord = was.tip.position - was.base.position;
        const double floor = std::min<double>(habitat->heightOf(was.tip.position), 0.02F * soft);
        if (const double depth = floor - habitat->heightOf(base + turn * chord); depth > 0 && piece.length > 0) {
            const glm::quat frame = turn * piece.rotation;
            const glm::vec3 lifted = normalisedOr(turn * chord + axisY * static_cast<float>(depth), frame * axisY);
            turn = aim(frame, lifted) * glm::conjugate(piece.rotation);
        }

        if (leaders[index] != index)
            turn = turns[leaders[index]];

        piece.tip = span.tip.position = base + turn * chord;
        piece.rotation = turn * piece.rotation;
        span.tip.rotation = turn * was.tip.rotation;
        span.tip.size *= 1 - 0.2F * limpness;
        if (isLeaf || piece.kind == PieceKind::Corner)
            span.tip.colour = browned(span.tip.colour, thirst, piece.lot);
        span.base.position = base;
        span.base.rotation = turn * was.base.rotation;
        if (piece.kind == PieceKind::Stem && was.base == upright[piece.parent].tip) {
            // A shared ring lies in the middle of the bend.
            Pose& ring = figure.spans[piece.parent].tip;
            ring.rotation = blendRotations(turns[piece.parent], turn, 0.5F) * was.base.rotation;
            span.base = ring;
        } else if (piece.kind == PieceKind::Organ || piece.kind == PieceKind::Corner) {
            span.base = span.tip;
        }
    }
}

} // namespace sward
