#include "core/base/text.h"
#include "core/edit/project_edits.h"
#include "core/io/project_json.h"
#include "core/io/property_json.h"
#include "core/io/tile_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace sward {
namespace {

constexpr Range coordinates{-1e6, 1e6};

template <class Owner>
Owner readPlain(const JsonNode& node) {
    Owner owner;
    ObjectReader object(node);
    object.readProperties(owner);
    owner.unknown = object.rest();
    return owner;
}

std::vector<double> readAreaNumbers(const JsonNode& node, AreaKind kind) {
    std::vector<double> numbers;
    if (kind == AreaKind::Polygon) {
        for (const JsonNode& corner : node.items())
            for (const double number : corner.numbers(2, coordinates).value_or(std::vector<double>()))
                numbers.push_back(number);
        if (node.json.is_array() && node.json.size() < 3)
            node.reportNot("at least 3 corners");
        return numbers;
    }
    numbers = node.numbers(kind == AreaKind::Rect ? 4 : 3, coordinates).value_or(numbers);
    for (std::size_t size = 2; size < numbers.size(); ++size)
        node.items()[size].number({0, coordinates.most});
    return numbers;
}

Area readArea(const JsonNode& node) {
    ObjectReader object(node);
    Area area;
    int shapes = 0;
    for (std::size_t kind = 0; kind < areaKeys.size(); ++kind) {
        if (const std::optional<JsonNode> shape = object.member(areaKeys[kind])) {
            area.kind = static_cast<AreaKind>(kind);
            area.numbers = readAreaNumbers(*shape, area.kind);
            ++shapes;
        }
    }
    if (shapes != 1 && node.json.is_object())
        node.report(R"(an area needs exactly one of "rect", "circle" and "polygon")");
    area.unknown = object.rest();
    return area;
}

PaintMap readPaint(const std::vector<JsonNode>& tiles) {
    PaintMap map;
    for (const JsonNode& node : tiles) {
        if (!node.json.is_array() || node.json.size() != 3) {
            node.reportNot("a tile as [x, z, \"texels\"]");
            continue;
        }
        const std::vector<JsonNode> parts = node.items();
        const auto coordinate = [&](std::size_t part) {
            return static_cast<int>(parts[part].number({-1e5, 1e5}, true).value_or(0));
        };
        const TileIndex index{coordinate(0), coordinate(1)};
        const std::optional<PaintTile> texels =
            decodeTile(parts[2].json.is_string() ? parts[2].json.get_ref<const std::string&>() : "");
        if (!texels)
            parts[2].report(
                "this paint tile is damaged: it must give 4,096 texels, as hex digits and runs such as ff*64");
        else if (map.find(index))
            node.report("this tile is given twice, perhaps by a merge; remove one");
        else
            map.set(index, *texels);
    }
    return map;
}

/// An item without a name is given one; two with the same name could not be told apart on the command line.
template <class Named>
void settleName(Named& item, const std::vector<Named>& earlier, const JsonNode& node) {
    if (!node.json.contains("name"))
        item.name = uniqueName(earlier, item.name);
    else if (std::ranges::find(earlier, item.name, &Named::name) != earlier.end())
        node.diagnostics.push_back(
            {fmt::format("the name '{}' is used twice; rename one", item.name), {.jsonPath = node.path + ".name"}});
}

GrassLayer readLayer(const JsonNode& node, const Project& project) {
    ObjectReader object(node);
    GrassLayer layer;
    object.readProperties(layer);
    settleName(layer, project.grass, node);
    for (const JsonNode& area : object.items("areas"))
        layer.areas.push_back(readArea(area));
    layer.sown = readPaint(object.items("painted"));
    layer.erased = readPaint(object.items("erased"));
    layer.unknown = object.rest();
    if (const auto technique = object.member("technique"); technique && layer.technique > Technique::Crossed)
        technique->report("this technique is drawn as crossed quads in this version", Severity::Warning);
    return layer;
}

void readLinks(const std::vector<JsonNode>& links, Stage& stage, const StageGraph& graph) {
    for (const JsonNode& link : links) {
        const std::optional<double> id = link.number({0, 1e9}, true);
        const Stage* next = id ? graph.find(static_cast<int>(*id)) : nullptr;
        if (id && !next)
            link.report(fmt::format("no stage has the id {}", *id));
        else if (next && (next->kind == StageKind::Seed || graph.leadsTo(next->id, stage.id)))
            link.report("this link leads in a circle or back to the seed; remove it");
        else if (next)
            stage.next.push_back(next->id);
    }
}

StageGraph readStages(const JsonNode& list) {
    const std::vector<JsonNode> nodes = list.items();
    StageGraph graph;
    if (nodes.size() > StageGraph::mostNodes) {
        list.report(fmt::format("there are more stages than the limit of {}", withCommas(StageGraph::mostNodes)));
        return graph;
    }
    std::vector<std::vector<JsonNode>> links;
    for (const JsonNode& node : nodes) {
        ObjectReader object(node);
        Stage stage;
        object.readProperties(stage);
        links.push_back(object.items("next"));
        stage.unknown = object.rest();
        if (graph.find(stage.id))
            node.report(fmt::format("the id {} is used twice; give each stage its own", stage.id));
        graph.nodes.push_back(stage);
    }
    for (std::size_t index = 0; index < nodes.size(); ++index)
        readLinks(links[index], graph.nodes[index], graph);
    if (!graph.empty() && std::ranges::count(graph.nodes, StageKind::Seed, &Stage::kind) != 1)
        list.report(R"(exactly one stage must have "kind": "seed")");
    return graph;
}

std::string readRules(const JsonNode& node) {
    if (node.json.is_string())
        return node.json.get<std::string>();
    std::vector<std::string> lines;
    for (const JsonNode& line : node.items())
        lines.push_back(line.text().value_or(""));
    return fmt::format("{}", fmt::join(lines, "\n"));
}

Species readSpecies(const JsonNode& node, const Project& project) {
    ObjectReader object(node);
    Species species{.id = static_cast<int>(project.species.size()) + 1};
    object.readProperties(species);
    settleName(species, project.species, node);
    const std::optional<JsonNode> rules = object.member("rules");
    if (rules.has_value() != species.file.empty() && node.json.is_object())
        node.report(R"(a species needs either "rules" or "file")");
    if (rules)
        species.rules = readRules(*rules);
    if (const std::optional<JsonNode> stages = object.member("stages"))
        species.stages = readStages(*stages);
    species.unknown = object.rest();
    return species;
}

Plant readPlant(const JsonNode& node, const Project& project) {
    ObjectReader object(node);
    Plant plant;
    const std::optional<JsonNode> reference = object.member("species");
    if (!reference && node.json.is_object())
        node.report(R"(a plant needs a "species")");
    if (const std::optional<std::string> name = reference ? reference->text() : std::nullopt; name && reference) {
        std::vector<std::string> names;
        for (const Species& species : project.species)
            if (names.emplace_back(species.name) == *name)
                plant.species = species.id;
        if (plant.species == 0)
            reference->report(fmt::format("there is no species named '{}'{}", *name, suggestion(*name, names)));
    }
    object.readProperties(plant);
    plant.unknown = object.rest();
    return plant;
}

bool readHeader(ObjectReader& object, Diagnostics& diagnostics) {
    const std::optional<JsonNode> format = object.member("format");
    const std::optional<JsonNode> version = object.member("version");
    if (!format || format->json != "sward")
        diagnostics.push_back({R"(this is not a Sward project, which has "format": "sward")", {.jsonPath = "format"}});
    else if (!version)
        diagnostics.push_back({R"(the version is missing; add "version": 1)", {.jsonPath = "version"}});
    else if (version->json.is_number() && version->json > projectVersion)
        version->report(fmt::format(
            "this project has version {}, from a newer Sward; this one reads up to version {}, so update it",
            version->json.dump(), projectVersion));
    else if (version->json != projectVersion)
        version->reportNot(fmt::format("the number {}", projectVersion));
    return diagnostics.empty();
}

Project readProject(ObjectReader& object) {
    Project project;
    if (const std::optional<JsonNode> terrain = object.member("terrain"))
        project.terrain = readPlain<Terrain>(*terrain);
    if (const std::optional<JsonNode> wind = object.member("wind"))
        project.wind = readPlain<Wind>(*wind);
    if (const std::optional<JsonNode> camera = object.member("camera"))
        project.camera = readPlain<Camera>(*camera);
    for (const JsonNode& layer : object.items("grass"))
        project.grass.push_back(readLayer(layer, project));
    for (const JsonNode& species : object.items("species"))
        project.species.push_back(readSpecies(species, project));
    for (const JsonNode& plant : object.items("plants"))
        project.plants.push_back(readPlant(plant, project));
    project.unknown = object.rest();
    return project;
}

} // namespace

Checked<Project> projectFromJson(std::string_view text) {
    const Result<Json> json = parseJson(text);
    if (!json)
        return {.diagnostics = {json.error()}};
    Checked<Project> read;
    ObjectReader object({*json, "", read.diagnostics});
    if (json->is_object() && readHeader(object, read.diagnostics))
        read.value = readProject(object);
    if (hasErrors(read.diagnostics))
        read.value.reset();
    return read;
}

} // namespace sward
