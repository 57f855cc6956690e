#pragma once

#include "core/export/common/maps.h"
#include "core/export/common/scene_parts.h"
#include "core/export/kits/kit_assets.h"
#include "core/export/kits/paint_maps.h"

namespace sward {

/// What the Unity and Unreal kits share: meshes under `meshes/`, maps from which the engine builds a terrain and
/// scatters the grass, and a scene.json that an import script reads. Methods throw `Error`.
struct TerrainKit {
    ExportJob& job;
    std::string folder; ///< Ends in a slash. The file names in `scene` are relative to it.
    Kit kit;
    ExportScene ground;
    GamePlants plants;
    std::vector<GrassInstances> grassLayers;
    Json scene;
    UniqueNames names;
    /// If set, it makes the `.glb` files in place of `Kit::addGlb`.
    std::function<std::string(const ExportScene&)> encodeMeshes;

    /// Builds the ground, the plants and the grass.
    TerrainKit(ExportJob& exportJob, std::string kitFolder);

    bool hasTerrain() const { return job.preset.ground || !grassLayers.empty(); }
    /// `side` rounds a sample count up to a resolution that the engine accepts.
    MapFrame heightMapFrame(int (*side)(float wanted)) const;

    /// Returns the file's name.
    std::string addMeshes(const std::string& name, const ExportScene& nodes);
    /// Writes each layer's density map and meshes, in the order of `grassLayers`. The meshes share the density,
    /// and have the mean paint. If there is any, the layer's "paint" lists them without it.
    void addLayers(const MapFrame& frame, const std::function<void(Grid<std::uint8_t>&)>& orient);
    /// Writes a layer's paint maps, and returns their entry for `scene`.
    Json addPaint(const PaintMaps& paint, const GrassLayer& layer);
    /// Lists `plants.models` as "forms" and `plants.placed` as "plants", in the same order.
    void addPlants(const std::function<glm::vec3(glm::vec3)>& toEngineSpace);
    /// Writes the ground's texture and objects, scene.json, the README, and the kit's script if it names one.
    void finish(const std::string& script = {});
};

} // namespace sward
