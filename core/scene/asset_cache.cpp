#include "core/scene/asset_cache.h"

#include "core/base/hash.h"
#include "core/files/image/image_file.h"
#include "core/files/mesh/mesh_file.h"
#include "core/system/native_file.h"
#include "core/system/process_memory.h"

#include <fmt/format.h>

#include <variant>

namespace sward {

namespace {

using LoadedAsset = std::variant<std::shared_ptr<const Image>, std::shared_ptr<const MeshAsset>>;

std::size_t bytesOfAsset(const Result<LoadedAsset>& asset) {
    const auto bytesOfImage = [](const std::shared_ptr<const Image>& image) {
        return image ? std::span(image->values).size_bytes() : 0;
    };
    if (!asset)
        return 0;
    if (const auto* image = std::get_if<std::shared_ptr<const Image>>(&*asset))
        return bytesOfImage(*image);
    constexpr std::size_t bytesPerVertex = 4 * sizeof(glm::vec3) + sizeof(glm::vec2) + sizeof(std::uint32_t);
    const MeshAsset& meshAsset = *std::get<std::shared_ptr<const MeshAsset>>(*asset);
    std::size_t bytes = 0;
    for (const MeshAsset::Object& object : meshAsset.objects)
        bytes += object.positions.size() * bytesPerVertex + std::span(object.indices).size_bytes();
    for (const std::shared_ptr<const Image>& image : meshAsset.textures)
        bytes += bytesOfImage(image);
    return bytes;
}

Result<LoadedAsset> loadAsset(const FileStamp& stamp, bool isMesh) {
    static LruCache<std::pair<FileStamp, bool>, Result<LoadedAsset>> cache(32, bytesOfAsset, processMemory());
    return cache.get({stamp, isMesh}, [&] {
        return catchErrors([&]() -> LoadedAsset {
            if (isMesh)
                return std::make_shared<const MeshAsset>(orThrow(readMeshAsset(stamp.path, MeshImages::BaseColour)));
            return std::make_shared<const Image>(decodeImage(readImageBytes(stamp.path)));
        });
    });
}

std::uint64_t hashStamp(const FileStamp& stamp) {
    const auto written = static_cast<std::uint64_t>(stamp.written.count());
    return combine64(combine64(hashName(stamp.path.string()), written), stamp.bytes);
}

} // namespace

FileStamp FileStamp::of(const std::filesystem::path& path) {
    std::error_code ignored;
    return {path, modificationTime(path), std::filesystem::file_size(path, ignored)};
}

const std::shared_ptr<TextureCache>& sharedTextureCache() {
    static const auto cache = std::make_shared<TextureCache>(&processMemory());
    return cache;
}

ExternalAssets loadExternalAssets(const lsys::Program& program, const std::filesystem::path& folder,
                                  Diagnostics& warnings, std::vector<FileStamp>* stamps) {
    ExternalAssets assets{.textures = sharedTextureCache()};
    for (const RuleLink& link : findRuleLinks(program)) {
        const FileStamp stamp = FileStamp::of(folder / link.path);
        assets.version = combine64(assets.version, hashStamp(stamp));
        if (stamps)
            stamps->push_back(stamp);
        const Result<LoadedAsset> asset = loadAsset(stamp, link.isMesh);
        const auto warn = [&](const std::string& cause) {
            warnings.push_back({fmt::format("{}: {}", stamp.path.string(), cause), locate(program.source, link.range),
                                Severity::Warning});
        };
        if (!asset) {
            warn(asset.error().message + "; a placeholder is shown");
        } else if (link.isMesh) {
            const auto& mesh = assets.meshes[link.path] = std::get<std::shared_ptr<const MeshAsset>>(*asset);
            for (const std::string& warning : mesh->warnings)
                warn(warning);
        } else {
            assets.images[link.path] = std::get<std::shared_ptr<const Image>>(*asset);
        }
    }
    return assets;
}

} // namespace sward
