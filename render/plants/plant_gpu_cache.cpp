#include "render/plants/plant_gpu_cache.h"

#include "core/assets/mipmaps.h"

#include <numeric>

namespace sward {
namespace {

gl::Object uploadTexture(const Image& image, GLenum format, bool alphaTested, bool repeats) {
    const GLint wrap = repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    if (!alphaTested)
        return gl::uploadImage(image, format, wrap);
    const std::vector<Image> levels = buildAlphaTestedMipmaps(image);
    gl::Object texture = gl::makeTexture(format, {image.width, image.height}, static_cast<int>(levels.size()), wrap);
    for (int level = 0; const Image& each : levels)
        gl::writeTexture(texture, each, GL_RGBA, GL_UNSIGNED_BYTE, level++);
    return texture;
}

} // namespace

PlantGpuCache::PlantGpuCache()
    : vertexArray_(gl::makeVertexArray({{PositionAttribute, 3, GL_FLOAT, offsetof(PlantVertex, position)},
                                        {JointAttribute, 1, GL_UNSIGNED_INT, offsetof(PlantVertex, joint)},
                                        {NormalAttribute, 3, GL_FLOAT, offsetof(PlantVertex, normal)},
                                        {TintAttribute, 3, GL_UNSIGNED_BYTE, offsetof(PlantVertex, tint)},
                                        {UvAttribute, 2, GL_FLOAT, offsetof(PlantVertex, uv)}})),
      defaultTextures_{uploadTexture(Image(1, 1, glm::u8vec4(255)), GL_SRGB8_ALPHA8, false, true),
                       uploadTexture(Image(1, 1, {128, 128, 255, 255}), GL_RGBA8, false, true)} {}

void PlantGpuCache::dropExpired() {
    const auto expired = [](const auto& entry) { return entry.first.expired(); };
    std::erase_if(poses_, expired);
    std::erase_if(geometries_, expired);
    std::erase_if(textures_, expired);
    impostors_.dropExpired();
}

std::uint32_t PlantGpuCache::bindPoses(const MeshPointer& mesh, float keyframe) {
    if (!poses_.contains(mesh)) {
        gl::Buffer poses;
        poses.upload(mesh->poses);
        poses_.emplace(mesh, std::move(poses));
    }
    if (canBindAllPoses(*mesh)) {
        poses_[mesh].bindStorage(PosesBuffer);
        return 0;
    }
    constexpr std::size_t alignment = 256 / std::gcd(sizeof(PackedPose), std::size_t{256});
    const auto earlier = static_cast<std::size_t>(keyframe);
    const std::size_t first = earlier * mesh->jointCount / alignment * alignment;
    const std::size_t bytes =
        (std::min((earlier + 2) * mesh->jointCount, mesh->poses.size()) - first) * sizeof(PackedPose);
    gl::requireStorageFor(bytes, "a plant's mesh", "use fewer steps");
    poses_[mesh].bindStorage(PosesBuffer, first * sizeof(PackedPose), bytes);
    return 0U - static_cast<std::uint32_t>(first);
}

std::uint32_t PlantGpuCache::bindGeometry(const MeshBatch& batch) {
    constexpr std::size_t verticesPerBundle = 512;
    auto entry = geometries_.find(batch.geometry);
    // Insert into the cache only when complete, since an upload can run out of memory.
    if (entry == geometries_.end()) {
        GpuGeometry geometry;
        const Geometry& source = *batch.geometry;
        const bool isInstanced = batch.isInstanced();
        geometry.bundleSize =
            isInstanced ? static_cast<std::uint32_t>(verticesPerBundle / (source.vertices.size() + 1) + 1) : 1;
        Geometry bundle;
        for (std::uint32_t instance = 0; instance < geometry.bundleSize && isInstanced; ++instance) {
            for (const std::uint32_t index : source.indices)
                bundle.indices.push_back(static_cast<std::uint32_t>(bundle.vertices.size()) + index);
            for (const PlantVertex& vertex : source.vertices)
                bundle.vertices.emplace_back(vertex).joint = instance;
        }
        geometry.vertices.upload((isInstanced ? bundle : source).vertices);
        geometry.indices.upload((isInstanced ? bundle : source).indices);
        entry = geometries_.emplace(batch.geometry, std::move(geometry)).first;
    }
    const GpuGeometry& geometry = entry->second;
    glVertexArrayVertexBuffer(vertexArray_.name(), 0, geometry.vertices.name(), 0, sizeof(PlantVertex));
    glVertexArrayElementBuffer(vertexArray_.name(), geometry.indices.name());
    glBindVertexArray(vertexArray_.name());
    return geometry.bundleSize;
}

void PlantGpuCache::bindTexture(const TexturePointer& texture) {
    if (texture && !textures_.contains(texture)) {
        GpuTextures textures;
        if (!texture->colours.values.empty())
            textures.colours = uploadTexture(texture->colours, GL_SRGB8_ALPHA8, texture->alphaTested, texture->repeats);
        if (!texture->normals.values.empty())
            textures.normals = uploadTexture(texture->normals, GL_RGBA8, false, texture->repeats);
        textures_.emplace(texture, std::move(textures));
    }
    const GpuTextures& textures = texture ? textures_[texture] : defaultTextures_;
    glBindTextureUnit(PassUnit, (textures.colours.name() != 0 ? textures : defaultTextures_).colours.name());
    glBindTextureUnit(NormalsUnit, (textures.normals.name() != 0 ? textures : defaultTextures_).normals.name());
}

} // namespace sward
