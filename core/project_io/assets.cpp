#include "core/project_io/assets.h"

#include "core/base/text.h"
#include "core/files/image/hdri_file.h"
#include "core/files/image/height_map.h"
#include "core/files/image/image_file.h"
#include "core/files/mesh/mesh_file.h"
#include "core/project_io/project_json.h"
#include "core/terrain/mesh_ground.h"

#include <fmt/format.h>

namespace sward {
namespace {

bool lacksObject(const MeshAsset& level, const std::string& name) {
    return !std::ranges::binary_search(level.objects, name, {}, &MeshAsset::Object::name);
}

template <class Value>
Asset shareAsset(Value value) {
    return std::make_shared<const Value>(std::move(value));
}

/// Calls `visit(path, loadedAsset, kind, jsonPath)` for each place where a project can link a file.
template <class MaybeConstProject, class Visit>
void forEachAssetSlot(MaybeConstProject& project, const Visit& visit) {
    visit(project.terrain.heightmap, project.terrain.samples, AssetKind::HeightMap, "terrain.heightmap");
    visit(project.terrain.mesh, project.terrain.meshAsset, AssetKind::Mesh, "terrain.mesh");
    visit(project.sky.hdri, project.sky.loadedHdri, AssetKind::Hdri, "sky.hdri");
    if (project.room)
        visit(project.room->image, project.room->loadedImage, AssetKind::Image, "room.image");
    for (int index = 0; auto& layer : project.grass)
        visit(layer.image, layer.loadedImage, AssetKind::Image, fmt::format("grass[{}].image", index++));
    for (int index = 0; auto& layer : project.materials) {
        const auto visitImage = [&](auto& path, auto& loaded, const char* key) {
            visit(path, loaded, AssetKind::Image, fmt::format("materials[{}].{}", index, key));
        };
        visitImage(layer.colours, layer.images.colours, "colors");
        visitImage(layer.normals, layer.images.normals, "normals");
        visitImage(layer.roughness, layer.images.roughness, "roughness");
        visitImage(layer.heights, layer.images.heights, "heights");
        ++index;
    }
    forEachLayer(project, [&](auto& layer, LayerRef owner) {
        for (int index = 0; auto& filter : layer.filters)
            visit(filter.image, filter.loadedImage, AssetKind::Image,
                  fmt::format("{}[{}].filters[{}].image", layerKeys[static_cast<std::size_t>(owner.kind)], owner.index,
                              index++));
    });
    for (int index = 0; auto& obstacle : project.obstacles)
        visit(obstacle.mesh, obstacle.meshAsset, AssetKind::Mesh, fmt::format("obstacles[{}].mesh", index++));
    if (project.reference)
        visit(project.reference->image, project.reference->loadedImage, AssetKind::Image, "reference.image");
    for (std::size_t index = 0; index < project.plants.size(); ++index) {
        auto& edits = project.plants[index].edits;
        if (!edits->crown || edits->crown->mesh.empty())
            continue;
        const std::string jsonPath = fmt::format("plants[{}].crown.mesh", index);
        if constexpr (std::is_const_v<MaybeConstProject>)
            visit(edits->crown->mesh, edits->crown->meshAsset, AssetKind::Mesh, jsonPath);
        else
            visit(edits.edit().crown->mesh, edits.edit().crown->meshAsset, AssetKind::Mesh, jsonPath);
    }
}

} // namespace

std::vector<AssetLink> collectAssetLinks(const Project& project) {
    std::vector<AssetLink> links;
    forEachAssetSlot(project, [&](const std::string& path, const auto& /*loaded*/, AssetKind kind,
                                  const std::string& jsonPath) {
        if (!path.empty())
            links.push_back({kind, path, jsonPath, kind == AssetKind::HeightMap ? project.terrain.raw : RawLayout()});
    });
    return links;
}

void forEachAssetPath(Project& project, const std::function<void(std::string&)>& visit) {
    forEachAssetSlot(project, [&](std::string& path, const auto&... /*rest*/) { visit(path); });
}

Result<Asset> readAsset(AssetKind kind, const std::filesystem::path& path, const RawLayout& raw) {
    Result<Asset> asset = catchErrors([&] {
        if (kind == AssetKind::Mesh)
            return shareAsset(orThrow(readMeshAsset(path, MeshImages::All)));
        if (kind == AssetKind::Hdri)
            return shareAsset(readHdri(path));
        if (kind == AssetKind::Image)
            return shareAsset(decodeImage(readImageBytes(path)));
        return shareAsset(orThrow(readHeightMap(path, raw)).samples);
    });
    if (!asset)
        asset.error().location.file = path.string();
    return asset;
}

void setAsset(Project& project, const std::string& path, const Asset& asset) {
    forEachAssetSlot(project, [&]<class Pointer>(const std::string& linked, Pointer& loaded, const auto&... /*rest*/) {
        if (linked == path && std::holds_alternative<Pointer>(asset))
            loaded = std::get<Pointer>(asset);
    });
}

Result<> checkLevelSize(const Terrain& terrain) {
    const Bounds box = levelBounds(terrain);
    const glm::vec3 size = box.max - box.min;
    const glm::vec3 extent = glm::max(-box.min, box.max);
    if (std::max(size.x, size.z) > maxTerrainSide)
        return failure(fmt::format("the level is {:.1f} km across, and the limit is 16 km; check its units",
                                   std::max(size.x, size.z) / 1000));
    if (std::max({extent.x, extent.y, extent.z}) > maxGroundDistance)
        return failure("the level is farther from its origin than the limit of 100 km; check its units");
    return {};
}

Diagnostics checkRoles(const Project& project) {
    const Terrain& terrain = project.terrain;
    if (!hasUnusedRoles(terrain))
        return {};
    std::vector<std::string> names;
    std::ranges::transform(terrain.meshAsset->objects, std::back_inserter(names), &MeshAsset::Object::name);
    Diagnostics warnings;
    for (std::size_t index = 0; index < terrain.objects.size(); ++index)
        if (const std::string& name = terrain.objects[index].name; lacksObject(*terrain.meshAsset, name))
            warnings.push_back({fmt::format("{}: the level has no object '{}', so its role has no effect{}",
                                            (project.folder / terrain.mesh).lexically_normal().generic_string(), name,
                                            didYouMean(name, names)),
                                {.jsonPath = fmt::format("terrain.objects[{}].name", index)},
                                Severity::Warning});
    return warnings;
}

bool hasUnusedRoles(const Terrain& terrain) {
    return terrain.meshAsset && std::ranges::any_of(terrain.objects, [&](const LevelObject& object) {
               return lacksObject(*terrain.meshAsset, object.name);
           });
}

void removeUnusedRoles(Terrain& terrain) {
    std::erase_if(terrain.objects,
                  [&](const LevelObject& object) { return lacksObject(*terrain.meshAsset, object.name); });
}

} // namespace sward
