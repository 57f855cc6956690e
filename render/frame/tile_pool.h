#pragma once

#include "render/gl/objects.h"

#include <cassert>
#include <map>
#include <memory>
#include <set>
#include <vector>

namespace sward {

/// A GPU buffer of immutable tiles, keyed by pointer, so a brush stroke uploads only the tiles that it replaced.
template <class Tile>
class TilePool {
public:
    using TilePointer = std::shared_ptr<const Tile>;

    /// Makes all of `tiles` resident and evicts the rest. None may be null.
    void setResident(const std::set<TilePointer>& tiles) {
        assert(!tiles.contains(nullptr));
        std::erase_if(slots_, [&](const auto& entry) {
            const bool leaves = !tiles.contains(entry.first);
            if (leaves)
                free_.push_back(entry.second);
            return leaves;
        });
        if (tiles.size() * sizeof(Tile) > buffer_.bytes())
            grow(tiles.size() * 3 / 2 + 64);
        for (const TilePointer& tile : tiles) {
            if (slots_.contains(tile))
                continue;
            const int slot = slots_[tile] = free_.back();
            free_.pop_back();
            buffer_.write(static_cast<std::size_t>(slot) * sizeof(Tile), std::as_bytes(std::span(*tile)));
        }
    }

    /// Returns -1 for null.
    int slotOf(const TilePointer& tile) const { return tile ? slots_.at(tile) : -1; }
    const gl::Buffer& buffer() const { return buffer_; }

private:
    void grow(std::size_t slotCount) {
        gl::Buffer larger;
        larger.allocate(slotCount * sizeof(Tile));
        larger.copyFrom(buffer_, 0, 0, buffer_.bytes());
        for (std::size_t slot = slotCount; slot-- > buffer_.bytes() / sizeof(Tile);)
            free_.push_back(static_cast<int>(slot));
        buffer_ = std::move(larger);
    }

    gl::Buffer buffer_;
    std::map<TilePointer, int> slots_;
    std::vector<int> free_;
};

} // namespace sward
