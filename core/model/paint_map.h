#pragma once

#include "core/base/geometry.h"

#include <array>
#include <compare>
#include <map>
#include <memory>

namespace sward {

inline constexpr int tileTexels = 64;
inline constexpr float tileMetres = 8;
inline constexpr float texelMetres = tileMetres / tileTexels;

/// Rows of rising z, each of rising x.
using PaintTile = std::array<std::uint8_t, std::size_t{tileTexels} * tileTexels>;

struct TileIndex {
    int x = 0;
    int z = 0;

    static TileIndex at(glm::vec2 point) {
        const glm::ivec2 index(glm::floor(point / tileMetres));
        return {index.x, index.y};
    }

    Rectangle extent() const { return {glm::vec2(x, z) * tileMetres, glm::vec2(x + 1, z + 1) * tileMetres}; }
    glm::vec2 texelCentre(int column, int row) const {
        return extent().min + (glm::vec2(column, row) + 0.5F) * texelMetres;
    }

    auto operator<=>(const TileIndex&) const = default;
};

/// Calls `visit` for each tile that `region` touches.
template <class Visit>
void forEachTile(const Rectangle& region, Visit visit) {
    if (region.empty())
        return;
    const TileIndex first = TileIndex::at(region.min);
    const TileIndex last = TileIndex::at(region.max);
    for (int z = first.z; z <= last.z; ++z)
        for (int x = first.x; x <= last.x; ++x)
            visit(TileIndex{x, z});
}

/// A value from 0 to 255 over the ground, stored only where it is not 0. Copies share their tiles, and a tile is never
/// changed in place, so its address tells whether it is still the same.
class PaintMap {
public:
    using TilePointer = std::shared_ptr<const PaintTile>;
    using Tiles = std::map<TileIndex, TilePointer>;

    const Tiles& tiles() const { return *tiles_; }

    /// Null where nothing is painted.
    TilePointer find(TileIndex index) const;
    PaintTile texels(TileIndex index) const;
    void set(TileIndex index, const PaintTile& texels);

    /// Holds every tile that is not shared with `other`.
    Rectangle changedSince(const PaintMap& other) const;

    bool operator==(const PaintMap& other) const;

private:
    std::shared_ptr<Tiles> tiles_ = std::make_shared<Tiles>();
};

} // namespace sward
