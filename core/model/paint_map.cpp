#include "core/model/paint_map.h"

#include <algorithm>

namespace sward {

PaintMap::TilePointer PaintMap::find(TileIndex index) const {
    const auto found = tiles_->find(index);
    return found == tiles_->end() ? nullptr : found->second;
}

PaintTile PaintMap::texels(TileIndex index) const {
    const TilePointer tile = find(index);
    return tile ? *tile : PaintTile{};
}

void PaintMap::set(TileIndex index, const PaintTile& texels) {
    if (texels == this->texels(index))
        return;
    if (tiles_.use_count() > 1)
        tiles_ = std::make_shared<Tiles>(*tiles_);
    if (texels == PaintTile{})
        tiles_->erase(index);
    else
        (*tiles_)[index] = std::make_shared<const PaintTile>(texels);
}

Rectangle PaintMap::changedSince(const PaintMap& other) const {
    Rectangle changed;
    if (tiles_ == other.tiles_)
        return changed;
    for (const auto& [a, b] : {std::pair(this, &other), std::pair(&other, this)})
        for (const auto& [index, tile] : a->tiles())
            if (b->find(index) != tile)
                changed = changed.joined(index.extent());
    return changed;
}

bool PaintMap::operator==(const PaintMap& other) const {
    return tiles_ == other.tiles_ || std::ranges::equal(tiles(), other.tiles(), [](const auto& a, const auto& b) {
               return a.first == b.first && (a.second == b.second || *a.second == *b.second);
           });
}

} // namespace sward
