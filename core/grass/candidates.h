#pragma once

// Each cell of the ground has a fixed list of places where grass may root: a Sobol sequence with Owen scrambling
// (Laine and Karras, 2011), so that every start of the list is well spread, with no lattice and no seam between cells.
// shaders/grass/candidates.glsl mirrors this file bit for bit.

#include "core/base/hash.h"
#include "core/model/paint_map.h"

namespace sward {

inline constexpr float cellMetres = 2;
inline constexpr int tileCells = 4;
inline constexpr std::uint32_t fullCover = 255;

/// Ranks have 8 bits of fraction, so that a density below one plant a cell still follows the area.
inline constexpr std::uint32_t ranksPerCandidate = 256;

constexpr std::uint32_t reverseBits(std::uint32_t x) {
    x = (x & 0x55555555U) << 1U | ((x >> 1U) & 0x55555555U);
    x = (x & 0x33333333U) << 2U | ((x >> 2U) & 0x33333333U);
    x = (x & 0x0F0F0F0FU) << 4U | ((x >> 4U) & 0x0F0F0F0FU);
    return __builtin_bswap32(x);
}

/// Lower bits steer higher ones only, which is an Owen scramble once the bits are reversed.
constexpr std::uint32_t scramble(std::uint32_t x, std::uint32_t key) {
    x ^= x * 0x9E3779BAU;
    x += key;
    x *= (key >> 16U) | 1U;
    x ^= x * 0x85EBCA6CU;
    x ^= x * 0xC2B2AE36U;
    return reverseBits(x);
}

class Cell {
public:
    Cell(glm::ivec2 index, std::uint32_t seed)
        : index_(index),
          key_(combine32(combine32(seed, static_cast<std::uint32_t>(index.x)), static_cast<std::uint32_t>(index.y))) {}

    std::uint32_t keyOf(std::uint32_t candidate) const { return combine32(key_, candidate + 2); }

    /// A candidate exists where its rank is below the layer's quota times the cover.
    std::uint32_t rankOf(std::uint32_t candidate) const {
        return candidate * ranksPerCandidate + key_ % ranksPerCandidate;
    }

    std::uint32_t candidatesBelow(std::uint32_t quota) const {
        return (quota + ranksPerCandidate - 1 - rankOf(0)) / ranksPerCandidate;
    }

    /// In 65,536ths of the cell.
    glm::uvec2 placeOf(std::uint32_t candidate) const {
        std::uint32_t second = candidate;
        second ^= (second >> 1U) & 0x55555555U;
        second ^= (second >> 2U) & 0x33333333U;
        second ^= (second >> 4U) & 0x0F0F0F0FU;
        second ^= (second >> 8U) & 0x00FF00FFU;
        return glm::uvec2(scramble(candidate, combine32(key_, 0)), scramble(second, combine32(key_, 1))) >> 16U;
    }

    glm::vec2 pointOf(glm::uvec2 place) const { return (glm::vec2(index_) + glm::vec2(place) * 0x1p-16F) * cellMetres; }

    /// The index within the cell's paint tile.
    std::size_t texelOf(glm::uvec2 place) const {
        const glm::uvec2 texel = (glm::uvec2(index_) & 3U) * 16U + (place >> 12U);
        return texel.y * tileTexels + texel.x;
    }

private:
    glm::ivec2 index_;
    std::uint32_t key_;
};

} // namespace sward
