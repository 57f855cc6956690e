#include "core/io/assets.h"

#include "core/base/text.h"
#include "core/io/files.h"
#include "core/io/level_file.h"
#include "core/io/png.h"
#include "core/terrain/mesh_ground.h"

#include <fmt/format.h>
#include <stb/stb_image.h>

#include <cstring>

namespace sward {
namespace {

/// As terrain tools write them: a square of little-endian 16-bit values, with no header.
Grid<std::uint16_t> decodeRawHeights(std::string_view bytes) {
    const auto side = static_cast<int>(std::lround(std::sqrt(static_cast<double>(bytes.size()) / 2)));
    if (side < 2 || 2 * static_cast<std::size_t>(side) * static_cast<std::size_t>(side) != bytes.size())
        throw Fault(fmt::format("{} are no square of 16-bit heights; export it square and at 16 bits, or as PNG",
                                counted(bytes.size(), "byte")));
    requireImageFits("height map", {side, side});
    Grid<std::uint16_t> heights(side, side);
    std::memcpy(heights.values.data(), bytes.data(), bytes.size());
    return heights;
}

Image decodeImage(std::string_view bytes) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto length = static_cast<int>(bytes.size());
    glm::ivec2 size(0);
    if (stbi_info_from_memory(data, length, &size.x, &size.y, nullptr))
        requireImageFits("image", size);
    const std::unique_ptr<stbi_uc, void (*)(void*)> texels(
        stbi_load_from_memory(data, length, &size.x, &size.y, nullptr, 4), stbi_image_free);
    if (!texels || size.x < 1 || size.y < 1)
        throw Fault("this is no readable PNG, JPEG, TGA or BMP image");
    Image image(size.x, size.y);
    std::copy_n(texels.get(), 4 * image.values.size(), &image.values[0].x);
    return image;
}

template <class Value>
Asset shareAsset(Value value) {
    return std::make_shared<const Value>(std::move(value));
}

template <class Value>
void offer(const Asset& asset, bool linked, std::shared_ptr<const Value>& holder) {
    if (const auto* fitting = std::get_if<std::shared_ptr<const Value>>(&asset); fitting && linked)
        holder = *fitting;
}

} // namespace

std::vector<AssetLink> assetLinksOf(const Project& project) {
    std::vector<AssetLink> links{{AssetKind::Heights, project.terrain.heightmap, "terrain.heightmap"},
                                 {AssetKind::Mesh, project.terrain.mesh, "terrain.mesh"},
                                 {AssetKind::Picture, project.room ? project.room->image : "", "room.image"}};
    for (std::size_t index = 0; index < project.grass.size(); ++index)
        links.push_back({AssetKind::Picture, project.grass[index].image, fmt::format("grass[{}].image", index)});
    for (std::size_t index = 0; index < project.obstacles.size(); ++index)
        links.push_back({AssetKind::Mesh, project.obstacles[index].mesh, fmt::format("obstacles[{}].mesh", index)});
    std::erase_if(links, [](const AssetLink& link) { return link.path.empty(); });
    return links;
}

Result<Asset> decodePicture(std::string_view bytes) {
    return attempt([&] { return shareAsset(decodeImage(bytes)); });
}

Result<Asset> readAsset(AssetKind kind, const std::filesystem::path& path) {
    Result<Asset> asset = attempt([&] {
        if (kind == AssetKind::Mesh)
            return shareAsset(orThrow(readLevel(path)));
        const std::string bytes = orThrow(readFile(path, std::size_t{1} << 30U, "1 GB"));
        if (kind == AssetKind::Picture)
            return shareAsset(decodeImage(bytes));
        return shareAsset(extensionOf(path) == ".raw" || extensionOf(path) == ".r16" ? decodeRawHeights(bytes)
                                                                                     : orThrow(decodeHeightPng(bytes)));
    });
    if (!asset)
        asset.error().place.file = path.string();
    return asset;
}

void setAsset(Project& project, const std::string& path, const Asset& asset) {
    offer(asset, project.terrain.heightmap == path, project.terrain.samples);
    offer(asset, project.terrain.mesh == path, project.terrain.level);
    if (project.room)
        offer(asset, project.room->image == path, project.room->picture);
    for (GrassLayer& layer : project.grass)
        offer(asset, layer.image == path, layer.picture);
    for (Obstacle& obstacle : project.obstacles)
        offer(asset, obstacle.mesh == path, obstacle.level);
}

Result<> checkLevelSize(const Terrain& terrain) {
    const Bounds box = boundsOfLevel(terrain);
    const glm::vec3 size = box.max - box.min;
    const glm::vec3 reach = glm::max(-box.min, box.max);
    if (std::max(size.x, size.z) > maxTerrainSide)
        return failure(fmt::format("the level is {:.1f} km across, and the limit is 16 km; check its units",
                                   std::max(size.x, size.z) / 1000));
    if (std::max({reach.x, reach.y, reach.z}) > farthestGround)
        return failure("the level lies farther from its origin than the limit of 100 km; check its units");
    return {};
}

} // namespace sward
