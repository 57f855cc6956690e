#pragma once

#include "core/model/tile_map.h"

namespace sward {

inline constexpr int tileTexels = 64;
inline constexpr float texelMetres = tileMetres / tileTexels;

/// Rows of rising z, each of rising x.
using PaintTile = std::array<std::uint8_t, std::size_t{tileTexels} * tileTexels>;
using PaintMap = TileMap<PaintTile>;

/// The index of the texel that holds `point`, within its tile.
inline std::size_t texelAt(glm::vec2 point) {
    const glm::uvec2 texel = glm::uvec2(glm::ivec2(glm::floor(point / texelMetres))) % unsigned{tileTexels};
    return texel.y * tileTexels + texel.x;
}

inline glm::vec2 centreOf(TileIndex tile, std::size_t texel) {
    return tile.extent().min + (glm::vec2(texel % tileTexels, texel / tileTexels) + 0.5F) * texelMetres;
}

/// The maps of a layer. The tint is premultiplied by its amount; height and lean are signed, so that 0 changes nothing.
/// shaders/grass/scatter.comp mirrors the order.
enum Channel : std::size_t {
    Sown,
    Erased,
    Taller,
    LeanX,
    LeanZ,
    TintRed,
    TintGreen,
    TintBlue,
    TintAmount,
    ChannelCount
};

inline bool isSigned(Channel channel) {
    return channel >= Taller && channel <= LeanZ;
}

/// A texel of `Taller` multiplies the height by 2 to the power of this times its value.
inline constexpr float doublingsPerTaller = 2.0F / 127;

inline float heightFactorOf(std::int8_t taller) {
    return std::exp2(static_cast<float>(taller) * doublingsPerTaller);
}

inline constexpr int sculptSamples = 32;
inline constexpr float sculptMetres = tileMetres / sculptSamples;

/// Millimetres that the ground is raised by, at the corners of a grid. The first sample lies on the tile's corner.
using SculptTile = std::array<std::int32_t, std::size_t{sculptSamples} * sculptSamples>;
using SculptMap = TileMap<SculptTile>;
inline constexpr int mostSculptMillimetres = 16'000'000;

} // namespace sward
