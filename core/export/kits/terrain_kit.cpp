#include "core/export/kits/terrain_kit.h"

#include "core/export/common/atlas.h"
#include "core/export/kits/ground_maps.h"

#include <algorithm>

namespace sward {

namespace {

GamePlants buildPlacedPlants(ExportJob& job) {
    job.beginPhase(0.5);
    return {job, job.meshBudget() * SceneParts::plantFraction, false};
}

std::vector<GrassInstances> buildScatteredLayers(ExportJob& job) {
    job.beginPhase(0.6);
    return buildGrassInstances(job, job.meshBudget() * (1 - SceneParts::plantFraction), GrassMode::DensityMap);
}

} // namespace

TerrainKit::TerrainKit(ExportJob& exportJob, std::string kitFolder)
    : job(exportJob), folder(std::move(kitFolder)), kit(job), ground(buildGroundScene(job)),
      plants(buildPlacedPlants(job)), grassLayers(buildScatteredLayers(job)), scene{{"forms", Json::array()},
                                                                                    {"plants", Json::array()},
                                                                                    {"layers", Json::array()}} {}

MapFrame TerrainKit::heightMapFrame(int (*side)(float wanted)) const {
    const Rectangle extent = job.ground->extent();
    const int full = side(std::max(extent.size().x, extent.size().y) / sculptMetres);
    const int fitted = job.fitMapSide(full);
    // `side` rounds up, and each of Unreal's resolutions is slightly below a power of two.
    return {extent, glm::ivec2(fitted == full ? full : side(0.9F * static_cast<float>(fitted))), true};
}

std::string TerrainKit::addMeshes(const std::string& name, const ExportScene& nodes) {
    job.reportProgress(1, "Writing " + name);
    std::string file = "meshes/" + names.allocateSafe(name) + ".glb";
    if (encodeMeshes)
        kit.add(folder + file, encodeMeshes(nodes));
    else
        kit.addGlb(folder + file, nodes);
    return file;
}

void TerrainKit::addLayers(const MapFrame& frame, const std::function<void(Grid<std::uint8_t>&)>& orient) {
    const std::vector<GrassField> fields = buildGrassFields(job.project, job.inputs);
    for (const GrassInstances& grass : grassLayers) {
        // Layer names are unique within a project.
        const GrassField& field =
            *std::ranges::find(fields, grass.layer.name, [](const GrassField& each) { return each.layer().name; });
        LayerMaps maps(field, frame);
        orient(maps.density);
        const std::string map = "maps/" + names.allocateSafe(grass.layer.name + " density") + ".png";
        kit.addImage(folder + map, maps.density);

        ExportScene prototypes = grass.buildPrototypes();
        if (const Species* species = job.project.findSpecies(grass.layer.species))
            applyAtlas(prototypes, species->name);
        const PaintMaps paint(job, field);
        Json layer{{"name", grass.layer.name},
                   {"map", map},
                   {"density", roundForJson(grass.layer.density)},
                   {"paint", addPaint(paint, grass.layer)}};
        for (ExportNode& node : prototypes) {
            if (paint.hasHeightOrTint()) {
                layer["paint"]["meshes"].push_back(addMeshes(node.name + " unpainted", {node}));
                node.mesh = std::make_shared<const ExportMesh>(paint.withMeanPaint(*node.mesh));
            }
            layer["meshes"].push_back(addMeshes(node.name, {node}));
        }
        scene["layers"].push_back(std::move(layer));
    }
}

Json TerrainKit::addPaint(const PaintMaps& paint, const GrassLayer& layer) {
    return paint.addTo(kit, folder, "maps/" + names.allocateSafe(layer.name + " paint"));
}

void TerrainKit::addPlants(const std::function<glm::vec3(glm::vec3)>& toEngineSpace) {
    for (const GameModel& model : plants.models) {
        ExportScene lods;
        for (const ExportMesh& mesh : model.lods)
            lods.push_back({mesh.name, std::make_shared<const ExportMesh>(mesh)});
        scene["forms"].push_back(
            {{"name", model.name}, {"mesh", addMeshes(model.name + (model.keyframes ? " growth" : ""), lods)}});
    }
    // Both engines are left-handed, so the yaw is negated.
    for (const GamePlant& plant : plants.placed) {
        scene["plants"].push_back({{"name", plant.name},
                                   {"form", plant.model},
                                   {"position", toJson(toEngineSpace(plant.transform.position))},
                                   {"yaw", roundForJson(-plant.yaw)},
                                   {"scale", roundForJson(plant.transform.scale.x)}});
        if (!plant.isTilted)
            continue;
        // Unity's Euler angles apply in the order roll (Z), pitch (X), yaw (Y).
        const auto axis = [&](glm::vec3 own) { return toEngineSpace(plant.transform.rotation * toEngineSpace(own)); };
        scene["plants"].back().update(
            {{"pitch", roundForJson(glm::degrees(std::asin(std::clamp(-axis(axisZ).y, -1.0F, 1.0F))))},
             {"yaw", roundForJson(glm::degrees(std::atan2(axis(axisZ).x, axis(axisZ).z)))},
             {"roll", roundForJson(glm::degrees(std::atan2(axis(axisX).y, axis(axisY).y)))}});
    }
    job.summary.triangles = static_cast<std::uint64_t>(plants.trianglesInView);
}

void TerrainKit::finish(const std::string& script) {
    if (job.preset.ground) {
        kit.addTexture(folder + "maps/ground.png", bakeGroundTexture(job));
        if (!job.project.materials.empty())
            scene["groundMaterials"] = addGroundMaterials(kit, job, folder, "maps/");
        // Omit the terrain mesh, which comes last: the engine builds it from the height map.
        if (const ExportScene objects(ground.begin(), ground.end() - (job.project.terrain.meshAsset ? 0 : 1));
            !objects.empty())
            scene["objects"] = addMeshes("Objects", objects);
    }
    scene["ground"] = job.preset.ground && !job.project.terrain.meshAsset;
    kit.addJson(folder + "scene.json", scene);
    if (!script.empty())
        kit.add(folder + script,
                kitSource(std::string(job.preset.formatInfo().key) + "/" +
                          std::filesystem::path(script).filename().string()),
                Kit::Editable);
    kit.addReadme();
    kit.finish();
}

} // namespace sward
