#pragma once

#include "core/model/paint_map.h"
#include "render/gl/objects.h"

#include <vector>

namespace sward {

/// The paint tiles in view, on the GPU. A tile is uploaded when its address is new, so a stroke costs only its own
/// tiles.
class PaintPool {
public:
    /// Makes all of `tiles` resident, and lets go of the rest. Null ones are passed over.
    void hold(const std::vector<PaintMap::TilePointer>& tiles);

    /// -1 for null.
    int slotOf(const PaintMap::TilePointer& tile) const { return tile ? slots_.at(tile) : -1; }

    const gl::Buffer& buffer() const { return buffer_; }
    std::size_t uploadedBytes() const { return uploadedBytes_; }

private:
    gl::Buffer buffer_;
    std::map<PaintMap::TilePointer, int> slots_;
    std::vector<int> free_;
    std::size_t uploadedBytes_ = 0;
};

} // namespace sward
