#include "core/base/text.h"
#include "core/io/project_json.h"
#include "core/io/property_json.h"
#include "core/io/tile_text.h"

#include <nlohmann/json.hpp>

namespace sward {
namespace {

/// `object`, followed by the owner's properties, what `addRest` adds, and the keys that Sward does not know.
template <class Owner>
Json objectOf(const Owner& owner, const std::function<void(Json&)>& addRest = {}, Json object = Json::object()) {
    writeProperties(object, owner);
    if (addRest)
        addRest(object);
    writeUnknown(object, owner.unknown);
    return object;
}

Json areaJson(const Area& area) {
    Json numbers = area.kind == AreaKind::Polygon ? Json::array() : Json(area.numbers);
    for (std::size_t at = 0; area.kind == AreaKind::Polygon && at < area.numbers.size(); at += 2)
        numbers.push_back({area.numbers[at], area.numbers[at + 1]});
    Json object = {{areaKeys[static_cast<std::size_t>(area.kind)], numbers}};
    writeUnknown(object, area.unknown);
    return object;
}

Json layerJson(const GrassLayer& layer) {
    return objectOf(layer, [&](Json& object) {
        for (const Area& area : layer.areas)
            object["areas"].push_back(areaJson(area));
        for (const auto& [key, map] : {std::pair("painted", &layer.sown), std::pair("erased", &layer.erased)})
            for (const auto& [index, tile] : map->tiles())
                object[key].push_back({index.x, index.z, encodeTile(*tile)});
    });
}

Json speciesJson(const Species& species) {
    return objectOf(species, [&](Json& object) {
        if (species.file.empty())
            object["rules"] = split(species.rules, '\n');
        for (const Stage& stage : species.stages.nodes)
            object["stages"].push_back(objectOf(stage, [&](Json& node) { node["next"] = stage.next; }));
    });
}

} // namespace

std::string projectToJson(const Project& project) {
    Json json = {{"format", "sward"},
                 {"version", projectVersion},
                 {"terrain", objectOf(project.terrain)},
                 {"wind", objectOf(project.wind)}};
    if (project.camera)
        json["camera"] = objectOf(*project.camera);
    for (const GrassLayer& layer : project.grass)
        json["grass"].push_back(layerJson(layer));
    for (const Species& species : project.species)
        json["species"].push_back(speciesJson(species));
    for (const Plant& plant : project.plants)
        json["plants"].push_back(objectOf(plant, {}, {{"species", project.findSpecies(plant.species)->name}}));
    writeUnknown(json, project.unknown);
    return formatJson(json);
}

} // namespace sward
