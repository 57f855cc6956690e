#include "core/base/text.h"
#include "core/io/grass_json.h"
#include "core/io/project_json.h"

#include <nlohmann/json.hpp>

namespace sward {
namespace {

Json speciesJson(const Species& species) {
    return objectOf(species, 1, [&](Json& object) {
        if (species.file.empty())
            object["rules"] = split(species.rules, '\n');
        for (const Stage& stage : species.stages.nodes)
            object["stages"].push_back(objectOf(stage, 1, [&](Json& node) { node["next"] = stage.next; }));
    });
}

} // namespace

std::string projectToJson(const Project& project) {
    const double unit = project.unitsPerMetre();
    Json json = {{"format", "sward"}, {"version", projectVersion}};
    if (project.room)
        json["room"] = objectOf(*project.room, unit);
    if (!project.room || project.terrain != Terrain())
        json["terrain"] = terrainJson(project.terrain, unit);
    json["wind"] = objectOf(project.wind, unit);
    if (project.sky != Sky())
        json["sky"] = objectOf(project.sky, unit);
    if (project.camera)
        json["camera"] = objectOf(*project.camera, unit);
    for (const GrassLayer& layer : project.grass)
        json["grass"].push_back(layerJson(layer, project));
    for (const Species& species : project.species)
        json["species"].push_back(speciesJson(species));
    if (project.planting != Planting())
        json["planting"] = objectOf(project.planting, unit);
    for (const Plant& plant : project.plants)
        json["plants"].push_back(objectOf(plant, unit, {}, {{"species", project.findSpecies(plant.species)->name}}));
    for (const Path& path : project.paths)
        json["paths"].push_back(pathJson(path, unit));
    for (const Trampler& trampler : project.tramplers)
        json["tramplers"].push_back(tramplerJson(trampler, unit));
    writeUnknown(json, project.unknown);
    return formatJson(json);
}

} // namespace sward
