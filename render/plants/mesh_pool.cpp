#include "render/plants/mesh_pool.h"

#include <algorithm>
#include <numeric>

namespace sward {
namespace {

static_assert(sizeof(PlantVertex) == 10 * sizeof(GLuint), "shaders/plants/plant.comp reads a vertex by words");

std::size_t alignedSizeOf(std::span<const std::span<const std::byte>, 2> parts) {
    constexpr std::size_t alignment = std::lcm(sizeof(PackedPose), sizeof(PlantVertex));
    return (parts[0].size() + parts[1].size() + alignment - 1) / alignment * alignment;
}

} // namespace

void MeshPool::makeResident(std::span<const MeshPointer* const> meshes) {
    std::erase_if(ranges_, [](const auto& entry) { return entry.first.expired(); });
    ByOwner<Contents> wanted;
    std::size_t bytes = 0;
    std::size_t missing = 0;
    const auto want = [&, maxBytes = gl::maxStorageBytes()](const std::weak_ptr<const void>& owner, Contents contents) {
        if (bytes + alignedSizeOf(contents) > maxBytes || !wanted.emplace(owner, contents).second)
            return;
        bytes += alignedSizeOf(contents);
        missing += ranges_.contains(owner) ? 0 : alignedSizeOf(contents);
    };
    for (const MeshPointer* mesh : meshes) {
        want(*mesh, {std::as_bytes(std::span((*mesh)->poses))});
        for (const MeshBatch& batch : (*mesh)->batches)
            want(batch.geometry, {std::as_bytes(std::span(batch.geometry->vertices)),
                                  std::as_bytes(std::span(batch.geometry->indices))});
    }
    if (used_ + missing > buffer_.bytes() || (ranges_.empty() && used_ > 0))
        compact(wanted, missing);
    for (const auto& [owner, contents] : wanted) {
        if (!ranges_.emplace(owner, Range{used_, alignedSizeOf(contents)}).second)
            continue;
        buffer_.write(used_, contents[0]);
        buffer_.write(used_ + contents[0].size(), contents[1]);
        used_ += alignedSizeOf(contents);
    }
}

void MeshPool::compact(const ByOwner<Contents>& wanted, std::size_t missing) {
    const auto neededBytes = [&] {
        std::size_t sum = missing;
        for (const auto& [owner, range] : ranges_)
            sum += range.bytes;
        return sum;
    };
    if (neededBytes() > gl::maxStorageBytes())
        std::erase_if(ranges_, [&](const auto& entry) { return !wanted.contains(entry.first); });
    gl::Buffer packed;
    packed.allocate(std::min(neededBytes() * 3 / 2, gl::maxStorageBytes()));
    used_ = 0;
    for (auto& [owner, range] : ranges_) {
        packed.copyFrom(buffer_, range.offset, used_, range.bytes);
        range.offset = std::exchange(used_, used_ + range.bytes);
    }
    buffer_ = std::move(packed);
}

bool MeshPool::contains(const MeshPointer& mesh) const {
    return ranges_.contains(mesh) && std::ranges::all_of(mesh->batches, [this](const MeshBatch& each) {
               return ranges_.contains(each.geometry);
           });
}

std::uint32_t MeshPool::firstPoseOf(const MeshPointer& mesh) const {
    return static_cast<std::uint32_t>(ranges_.find(mesh)->second.offset / sizeof(PackedPose));
}

std::uint32_t MeshPool::firstVertexOf(const GeometryPointer& geometry) const {
    return static_cast<std::uint32_t>(ranges_.find(geometry)->second.offset / sizeof(PlantVertex));
}

std::uint32_t MeshPool::firstIndexOf(const GeometryPointer& geometry) const {
    return static_cast<std::uint32_t>((firstVertexOf(geometry) + geometry->vertices.size()) * sizeof(PlantVertex) /
                                      sizeof(std::uint32_t));
}

} // namespace sward
