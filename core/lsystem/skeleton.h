#pragma once

#include "core/base/geometry.h"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace sward {

enum class PieceKind : std::uint8_t {
    Move, ///< Carries the turtle and draws nothing.
    Stem,
    Organ,
    Corner, ///< Of a polygon.
};

inline constexpr std::uint32_t noPiece = std::numeric_limits<std::uint32_t>::max();

/// One thing that the turtle did. It starts at its parent's tip.
struct Piece {
    std::uint32_t parent = 0;
    PieceKind kind = PieceKind::Move;
    bool continuesAxis = false; ///< No bracket has opened since its parent.
    std::uint8_t lot = 0;       ///< A random number that lasts through growth. The stems of an axis share theirs.
    std::uint16_t material = 0; ///< In the program's palette.
    std::uint32_t shape = 0;    ///< Which organ, or which polygon.
    glm::vec3 tip{0};
    glm::quat rotation = noRotation; ///< +Y is the heading, -X the left, +Z the up.
    float length = 0;
    float width = 0;     ///< For an organ, its scale.
    glm::vec3 colour{0}; ///< Linear.
};

/// The turtle's drawing of a word: a tree in the word's order, so parents come first. Piece 0 is the root.
struct Skeleton {
    std::vector<Piece> pieces{Piece()};
    std::uint32_t polygons = 0;

    /// Wood that was cut off, and that `thickness: pipe` still counts, since a stem does not grow thinner.
    std::vector<std::pair<std::uint32_t, float>> lostWood; ///< The piece that carried it, and its length.
    float lostReach = 0;                                   ///< How far from the root any of it got.

    /// For each module, and for the end of the word, if asked for:
    std::vector<std::uint32_t> firstPiece; ///< The first piece that it or a later module draws.
    std::vector<std::uint32_t> standing;   ///< The piece at whose tip the turtle is when it gets there.

    /// A piece without length may have jumped away from its parent.
    glm::vec3 baseOf(const Piece& piece) const { return piece.length == 0 ? piece.tip : pieces[piece.parent].tip; }
    /// The module that drew it.
    std::uint32_t moduleOf(std::uint32_t piece) const {
        return static_cast<std::uint32_t>(std::ranges::upper_bound(firstPiece, piece) - firstPiece.begin() - 1);
    }
    /// By piece: the longest way from its tip to the end of a shoot.
    std::vector<float> lengthsBeyond() const {
        std::vector<float> lengths(pieces.size());
        for (std::size_t index = pieces.size(); index-- > 1;)
            lengths[pieces[index].parent] =
                std::max(lengths[pieces[index].parent], lengths[index] + pieces[index].length);
        return lengths;
    }
};

} // namespace sward
