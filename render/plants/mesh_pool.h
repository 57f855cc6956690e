#pragma once

#include "core/scene/growth_snapshot.h"
#include "render/gl/objects.h"

#include <map>

namespace sward {

/// The poses, vertices and indices of many meshes in one buffer, so that one dispatch can draw them all. Each is
/// uploaded on first use, and stays for as long as it lives and there is room.
class MeshPool {
public:
    /// Adds as many of the meshes as a storage block can hold. It may move or evict those that are not among them.
    void makeResident(std::span<const MeshPointer* const> meshes);
    bool contains(const MeshPointer& mesh) const;

    // As indices into the buffer, seen as an array of that type.
    std::uint32_t firstPoseOf(const MeshPointer& mesh) const;
    std::uint32_t firstVertexOf(const GeometryPointer& geometry) const;
    std::uint32_t firstIndexOf(const GeometryPointer& geometry) const;

    const gl::Buffer& buffer() const { return buffer_; }

private:
    struct Range {
        std::size_t offset;
        std::size_t bytes;
    };

    /// By the mesh or the geometry.
    template <class Value>
    using ByOwner = std::map<std::weak_ptr<const void>, Value, std::owner_less<>>;
    using Contents = std::array<std::span<const std::byte>, 2>;

    /// Packs what is alive into a new buffer, with room for `missing` bytes more.
    void compact(const ByOwner<Contents>& wanted, std::size_t missing);

    gl::Buffer buffer_;
    ByOwner<Range> ranges_;
    std::size_t used_ = 0;
};

} // namespace sward
