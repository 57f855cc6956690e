#include "core/plant/thickness.h"

#include "core/base/hash.h"

#include <bit>

namespace sward {
namespace {

float sizeOfSkeleton(const Skeleton& skeleton) {
    float squared = 1e-30F;
    for (const Piece& piece : skeleton.pieces)
        squared = std::max(squared, glm::dot(piece.tip, piece.tip));
    return std::sqrt(squared);
}

/// The pipe model (Shinozaki and others, 1964), with the length of stem that a stem carries as its load.
std::vector<float> pipeRadii(const Skeleton& skeleton, const std::vector<std::uint32_t>& originals, lsys::Pipe pipe) {
    std::vector<float> loads(originals.size());
    for (const auto& [piece, length] : skeleton.lostWood)
        loads[piece] += length;
    for (std::size_t index = loads.size(); index-- > 1;) {
        const bool repeats = originals[index] < index;
        loads[index] += originals[index] == index ? skeleton.pieces[index].length : 0;
        loads[repeats ? originals[index] : skeleton.pieces[index].parent] += loads[index];
    }
    // A lone stalk is 80 times as long as it is wide, and a great tree 20 times, at whatever scale they are drawn.
    const float size = std::max(sizeOfSkeleton(skeleton), skeleton.lostReach);
    const float total = loads[0];
    const float trunk =
        static_cast<float>(pipe.girth) * size * std::min(0.006F * std::pow(total / size, 0.28F), 0.026F);
    for (std::size_t index = 0; index < loads.size(); ++index)
        loads[index] =
            originals[index] == index
                ? trunk * std::max(std::pow(loads[index] / total, 0.45F * static_cast<float>(pipe.taper)), 0.002F)
                : 0;
    return loads;
}

} // namespace

std::vector<std::uint32_t> originalsOf(const Skeleton& skeleton) {
    const std::vector<Piece>& pieces = skeleton.pieces;
    const float size = sizeOfSkeleton(skeleton);
    // The offset keeps the edges of cells away from the round numbers that lattices have.
    const auto cellOf = [perMetre = 9973 / size](glm::vec3 point) {
        const glm::u64vec3 cell(point * perMetre + 10'000.37F);
        return mix64(cell.x | cell.y << 16U | cell.z << 32U);
    };
    const auto coincide = [&](const Piece& a, const Piece& b) {
        const auto gap = [&](glm::vec3 base, glm::vec3 tip) {
            return glm::distance(skeleton.baseOf(a), base) + glm::distance(a.tip, tip);
        };
        return std::min(gap(skeleton.baseOf(b), b.tip), gap(b.tip, skeleton.baseOf(b))) <
               std::min(0.01F * a.length, 1e-4F * size);
    };

    std::vector<std::uint32_t> originals(pieces.size(), noPiece);
    std::vector<std::uint32_t> table(std::bit_ceil(2 * pieces.size()));
    for (std::uint32_t index = 1; index < pieces.size(); ++index) {
        const Piece& piece = pieces[index];
        if (piece.kind != PieceKind::Stem || piece.width <= 0 || piece.length <= 1e-6F * glm::length(piece.tip))
            continue;
        // The search is bounded, or a crowd of tiny stems in one cell would take quadratic time.
        std::size_t slot = (cellOf(skeleton.baseOf(piece)) + cellOf(piece.tip)) & (table.size() - 1);
        int tries = 32;
        while (table[slot] != 0 && !coincide(piece, pieces[table[slot]]) && --tries > 0)
            slot = (slot + 1) & (table.size() - 1);
        if (table[slot] == 0 || tries == 0)
            table[slot] = index;
        originals[index] = table[slot];
    }
    return originals;
}

std::vector<float> radiiOf(const Skeleton& skeleton, const std::optional<lsys::Pipe>& pipe) {
    const std::vector<std::uint32_t> originals = originalsOf(skeleton);
    if (pipe)
        return pipeRadii(skeleton, originals, *pipe);
    std::vector<float> radii(originals.size());
    for (std::size_t index = 0; index < radii.size(); ++index)
        if (const std::uint32_t original = originals[index]; original != noPiece)
            radii[original] = std::max(radii[original], skeleton.pieces[index].width / 2);
    return radii;
}

} // namespace sward
