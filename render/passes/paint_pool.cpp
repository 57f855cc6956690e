#include "render/passes/paint_pool.h"

#include <numeric>
#include <set>

namespace sward {

void PaintPool::hold(const std::vector<PaintMap::TilePointer>& tiles) {
    std::set wanted(tiles.begin(), tiles.end());
    wanted.erase(nullptr);
    if (wanted.size() * sizeof(PaintTile) >= buffer_.bytes()) {
        free_.resize(wanted.size() * 3 / 2 + 64);
        std::iota(free_.begin(), free_.end(), 0);
        buffer_.allocate(free_.size() * sizeof(PaintTile));
        slots_.clear();
    }
    std::erase_if(slots_, [&](const auto& entry) {
        const bool leaves = !wanted.contains(entry.first);
        if (leaves)
            free_.push_back(entry.second);
        return leaves;
    });
    for (const PaintMap::TilePointer& tile : wanted) {
        if (slots_.contains(tile))
            continue;
        const int slot = slots_[tile] = free_.back();
        free_.pop_back();
        glNamedBufferSubData(buffer_.name(), slot * GLintptr{sizeof(PaintTile)}, sizeof(PaintTile), tile->data());
        uploadedBytes_ += sizeof(PaintTile);
    }
}

} // namespace sward
