#pragma once

#include "core/base/geometry.h"

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <vector>

namespace sward {

inline constexpr float tileMetres = 8;

struct TileIndex {
    int x = 0;
    int z = 0;

    static TileIndex at(glm::vec2 point) {
        const glm::ivec2 index(glm::floor(point / tileMetres));
        return {index.x, index.y};
    }
    Rectangle extent() const { return {glm::vec2(x, z) * tileMetres, glm::vec2(x + 1, z + 1) * tileMetres}; }

    auto operator<=>(const TileIndex&) const = default;
};

/// Calls `visit` for each tile that `region` overlaps.
template <class Visit>
void forEachTile(const Rectangle& region, Visit visit) {
    if (region.empty())
        return;
    const TileIndex first = TileIndex::at(region.min);
    const glm::ivec2 end(glm::ceil(region.max / tileMetres));
    for (int z = first.z; z < end.y; ++z)
        for (int x = first.x; x < end.x; ++x)
            visit(TileIndex{x, z});
}

/// Values over the ground, stored only where they are not 0. Copies share their tiles, and the rows of their index. A
/// tile is never changed in place, so its address tells whether it is still the same.
template <class Tile>
class TileMap {
public:
    using TilePointer = std::shared_ptr<const Tile>;

    /// Null if all is 0.
    static TilePointer stored(const Tile& texels) {
        return texels == Tile{} ? nullptr : std::make_shared<const Tile>(texels);
    }

    bool empty() const { return rows_->empty(); }

    /// Null where all is 0.
    const TilePointer& find(TileIndex index) const {
        static const TilePointer none;
        const Row& row = rowAt(index.z);
        const auto found = row.find(index.x);
        return found == row.end() ? none : found->second;
    }

    Tile texels(TileIndex index) const { return find(index) ? *find(index) : Tile{}; }

    void set(TileIndex index, const Tile& texels) {
        if (texels != this->texels(index))
            share(index, stored(texels));
    }

    /// `tile` must be null in place of all 0.
    void share(TileIndex index, TilePointer tile) {
        if (rows_.use_count() > 1)
            rows_ = std::make_shared<Rows>(*rows_);
        std::shared_ptr<Row>& row = (*rows_)[index.z];
        if (row.use_count() != 1)
            row = std::make_shared<Row>(row ? *row : Row());
        if (tile)
            (*row)[index.x] = std::move(tile);
        else
            row->erase(index.x);
        if (row->empty())
            rows_->erase(index.z);
    }

    /// By rising z, and then rising x.
    template <class Visit>
    void forEach(Visit visit) const {
        for (const auto& [z, row] : *rows_)
            for (const auto& [x, tile] : *row)
                visit(TileIndex{x, z}, tile);
    }

    Rectangle extent() const {
        Rectangle all;
        for (const auto& [z, row] : *rows_)
            all = all.joined(TileIndex{row->begin()->first, z}.extent())
                      .joined(TileIndex{row->rbegin()->first, z}.extent());
        return all;
    }

    /// The tiles that are not shared with `other`.
    std::vector<TileIndex> changedSince(const TileMap& other) const {
        std::vector<TileIndex> changed;
        if (rows_ != other.rows_) {
            listUnshared(other, true, changed);
            other.listUnshared(*this, false, changed);
        }
        return changed;
    }

    bool operator==(const TileMap& other) const {
        return std::ranges::all_of(changedSince(other),
                                   [&](TileIndex index) { return texels(index) == other.texels(index); });
    }

private:
    using Row = std::map<int, TilePointer>;
    using Rows = std::map<int, std::shared_ptr<Row>>;

    const Row& rowAt(int z) const {
        static const Row none;
        const auto found = rows_->find(z);
        return found == rows_->end() ? none : *found->second;
    }

    void listUnshared(const TileMap& other, bool replacedToo, std::vector<TileIndex>& changed) const {
        for (const auto& [z, row] : *rows_) {
            if (row.get() == &other.rowAt(z))
                continue;
            for (const auto& [x, tile] : *row)
                if (const TilePointer& theirs = other.find({x, z}); theirs != tile && (replacedToo || !theirs))
                    changed.push_back({x, z});
        }
    }

    std::shared_ptr<Rows> rows_ = std::make_shared<Rows>();
};

} // namespace sward
