#pragma once

#include "core/scene/growth_snapshot.h"
#include "render/plants/impostor_textures.h"

namespace sward {

/// GPU copies of plant poses, geometry and textures. Each is uploaded on first use and lives as long as its source, so
/// scrubbing back to a transition uploads nothing.
class PlantGpuCache {
public:
    PlantGpuCache();

    void dropExpired();

    /// Whether one storage block can hold all of the mesh's keyframes.
    bool canBindAllPoses(const PlantMesh& mesh) const { return std::span(mesh.poses).size_bytes() <= maxStorageBytes_; }
    /// Binds all keyframes if it can, and otherwise the two around `keyframe`. Returns what a shader must add to a
    /// pose's index, modulo 2^32.
    std::uint32_t bindPoses(const MeshPointer& mesh, float keyframe);

    /// Returns the number of organs bundled into one GL instance. A single leaf would leave most of a GPU wave idle.
    std::uint32_t bindGeometry(const MeshBatch& batch);

    /// The buffer starts with the vertices of a single, unbundled instance.
    const gl::Buffer& verticesOf(const MeshBatch& batch) {
        bindGeometry(batch);
        return geometries_[batch.geometry].vertices;
    }
    /// Binds default textures for missing maps.
    void bindTexture(const TexturePointer& texture);

    ImpostorTextures& impostors() { return impostors_; }

private:
    struct GpuGeometry {
        gl::Buffer vertices;
        gl::Buffer indices;
        std::uint32_t bundleSize = 1;
    };

    struct GpuTextures {
        gl::Object colours;
        gl::Object normals;
    };

    template <class Source, class GpuData>
    using WeakCache = std::map<std::weak_ptr<const Source>, GpuData, std::owner_less<>>;

    std::size_t maxStorageBytes_ = gl::maxStorageBytes();
    gl::Object vertexArray_;
    GpuTextures defaultTextures_;
    WeakCache<PlantMesh, gl::Buffer> poses_;
    WeakCache<Geometry, GpuGeometry> geometries_;
    WeakCache<TextureSet, GpuTextures> textures_;
    ImpostorTextures impostors_;
};

} // namespace sward
