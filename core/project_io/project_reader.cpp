#include "core/base/text.h"
#include "core/edit/project_edits.h"
#include "core/model/plant_ids.h"
#include "core/project_io/project_json.h"
#include "core/project_io/property_json.h"
#include "core/project_io/version1_keys.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>

namespace sward {
namespace {

constexpr Range coordinates{-1e6, 1e6};

std::vector<glm::dvec2> readPoints(const JsonNode& node, std::size_t minCount) {
    std::vector<glm::dvec2> points;
    for (const JsonNode& item : node.items())
        if (const auto point = item.numbers(2, coordinates))
            points.push_back(glm::dvec2((*point)[0], (*point)[1]) / node.unitsPerMetre);
    if (node.json.is_array() && node.json.size() < minCount)
        node.reportExpected(minCount == 1 ? "at least one point" : fmt::format("at least {} corners", minCount));
    return points;
}

std::vector<glm::dvec2> readPolyline(ObjectReader& object, std::string_view key) {
    if (const std::optional<JsonNode> points = object.member(key))
        return readPoints(*points, 1);
    if (object.node().json.is_object())
        object.node().report(fmt::format(R"(this needs "{}", a list of [x, z])", key));
    return {};
}

/// The "points" of a hand edit, which `owner` names in messages.
Polyline readEditPoints(ObjectReader& object, std::size_t minCount, std::string_view owner) {
    Polyline points;
    const std::vector<JsonNode> items = object.items("points");
    if (items.size() > HandEdits::maxPoints) {
        object.node().report(fmt::format("{} has more points than the limit of {}", owner, HandEdits::maxPoints));
        return points;
    }
    if (items.size() < minCount && object.node().json.is_object())
        object.node().report(fmt::format(R"({} needs "points", a list of at least {} [x, y, z])", owner, minCount));
    for (const JsonNode& item : items)
        if (const auto point = item.numbers(3, HandEdits::coordinates))
            points.emplace_back((*point)[0], (*point)[1], (*point)[2]);
    return points;
}

/// A key is stored as text, since most JSON readers would round a 64-bit number.
std::uint64_t readKey(ObjectReader& object, std::string_view owner) {
    std::uint64_t value = 0;
    if (const std::optional<JsonNode> key = object.member("key"); !key) {
        object.node().report(fmt::format(R"({} needs the "key" of its branch)", owner));
    } else {
        const std::string digits = key->json.is_string() ? key->json.get<std::string>() : "";
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
        if (error != std::errc() || end != digits.data() + digits.size())
            key->reportExpected("up to 16 hex digits in quotes");
    }
    return value;
}

std::vector<double> readAreaNumbers(const JsonNode& node, AreaKind kind) {
    if (kind == AreaKind::Polygon)
        return Area::polygon(readPoints(node, 3)).numbers;
    std::vector<double> numbers =
        node.numbers(kind == AreaKind::Rect ? 4 : 3, coordinates).value_or(std::vector<double>());
    for (std::size_t size = 2; size < numbers.size(); ++size)
        node.items()[size].number({0, coordinates.max});
    for (double& number : numbers)
        number /= node.unitsPerMetre;
    return numbers;
}

template <class Tile>
TileMap<Tile> readTiles(const std::vector<JsonNode>& tiles, std::optional<Tile> (*decode)(std::string_view),
                        std::string_view expectedFormat) {
    TileMap<Tile> map;
    // Filled areas repeat the same tile, so identical tiles share their storage.
    std::map<std::string_view, typename TileMap<Tile>::TilePointer> tilesByText;
    for (const JsonNode& node : tiles) {
        if (!node.json.is_array() || node.json.size() != 3) {
            node.reportExpected("a tile as [x, z, \"values\"]");
            continue;
        }
        const std::vector<JsonNode> parts = node.items();
        const auto coordinate = [&](std::size_t part) {
            return static_cast<int>(parts[part].number({-1e5, 1e5}, true).value_or(0));
        };
        const TileIndex index{coordinate(0), coordinate(1)};
        const std::string_view text =
            parts[2].json.is_string() ? std::string_view(parts[2].json.get_ref<const std::string&>()) : "";
        if (map.find(index)) {
            node.report("this tile is given twice, perhaps by a merge; remove one");
        } else if (tilesByText.contains(text)) {
            map.setShared(index, tilesByText[text]);
        } else if (const std::optional<Tile> values = decode(text)) {
            map.set(index, *values);
            tilesByText[text] = map.find(index);
        } else {
            parts[2].report(fmt::format("this tile is damaged; expected {}", expectedFormat));
        }
    }
    return map;
}

PaintMap readPaint(ObjectReader& object, std::string_view key) {
    return readTiles(object.items(key), decodePaintTile, "4,096 texels, as hex digits and runs such as ff*64");
}

/// Returns the id of the named species. Reports an error and returns 0 if there is none.
int readSpeciesName(const JsonNode& node, const Project& project) {
    const std::optional<std::string> name = node.text();
    std::vector<std::string> names;
    for (const Species& species : project.species)
        if (names.emplace_back(species.name) == name)
            return species.id;
    if (name)
        node.report(fmt::format("there is no species named '{}'{}", *name, didYouMean(*name, names)));
    return 0;
}

SiteMaps readSite(const JsonNode& node) {
    ObjectReader object(node);
    return {readPaint(object, "dry"), readPaint(object, "shade"), object.collectUnknownKeys()};
}

/// Gives an unnamed item a unique name. Duplicates are errors, since the command line selects items by name.
template <class Named>
void resolveName(Named& item, const std::vector<Named>& earlier, const JsonNode& node) {
    if (!node.json.contains("name"))
        item.name = uniqueName(earlier, item.name);
    else if (std::ranges::find(earlier, item.name, &Named::name) != earlier.end())
        node.diagnostics.push_back(
            {fmt::format("the name '{}' is used twice; rename one", item.name), {.jsonPath = node.path + ".name"}});
}

/// Returns none, with an error, if there are too many.
std::vector<JsonNode> itemsUpTo(ObjectReader& object, std::string_view key, std::size_t maxCount) {
    std::vector<JsonNode> items = object.items(key);
    if (items.size() <= maxCount)
        return items;
    items[maxCount].report(fmt::format("'{}' has more entries than the limit of {}", key, maxCount));
    return {};
}

/// Warns where a path or a filter names a layer that does not exist.
void checkLayerNames(const Project& project, Diagnostics& diagnostics) {
    const auto check = [&](const std::string& name, const auto& layers, const char* noun, std::string jsonPath) {
        std::vector<std::string> names;
        std::ranges::transform(layers, std::back_inserter(names), [](const auto& layer) { return layer.name; });
        if (!name.empty() && std::ranges::count(names, name) == 0)
            diagnostics.push_back({fmt::format("there is no {} named '{}'{}", noun, name, didYouMean(name, names)),
                                   {.jsonPath = std::move(jsonPath)},
                                   Severity::Warning});
    };
    for (int index = 0; const Path& path : project.paths)
        check(path.material, project.materials, "ground material", fmt::format("paths[{}].material", index++));
    forEachLayer(project, [&](const auto& layer, LayerRef owner) {
        for (int index = 0; const MaskFilter& filter : layer.filters)
            check(filter.layer, project.scatter, "scatter layer",
                  fmt::format("{}[{}].filters[{}].layer", layerKeys[static_cast<std::size_t>(owner.kind)], owner.index,
                              index++));
    });
}

void readStageLinks(const std::vector<JsonNode>& links, Stage& stage, const StageGraph& graph) {
    for (const JsonNode& link : links) {
        const std::optional<double> id = link.number({0, 1e9}, true);
        const Stage* next = id ? graph.find(static_cast<int>(*id)) : nullptr;
        if (id && !next)
            link.report(fmt::format("no stage has the id {}", *id));
        else if (next && next->kind == StageKind::Seed)
            link.report("this link leads back to the seed; remove it");
        else if (next)
            stage.next.push_back(next->id);
    }
}

std::map<std::string, double> readValues(const JsonNode& node) {
    std::map<std::string, double> values;
    ObjectReader object(node);
    for (auto item = node.json.begin(); node.json.is_object() && item != node.json.end(); ++item)
        values[item.key()] = object.member(item.key())->number({-1e300, 1e300}).value_or(0);
    return values;
}

/// A stage's reference to a species. Resolved last, since the species may come later in the file.
struct MorphLink {
    std::size_t species;
    std::size_t stage;
    JsonNode name;
};

std::string readRules(const JsonNode& node) {
    if (node.json.is_string())
        return node.json.get<std::string>();
    std::vector<std::string> lines;
    for (const JsonNode& line : node.items())
        lines.push_back(line.text().value_or(""));
    return fmt::format("{}", fmt::join(lines, "\n"));
}

/// Assigns missing ids. A duplicate, as from a copied line or a merge, gets a new id and only a warning.
void resolvePlantIds(std::vector<Plant>& plants, Diagnostics& diagnostics) {
    PlantIdAllocator ids(plants);
    std::set<std::pair<int, int>> seen;
    for (std::size_t index = 0; Plant & plant : plants) {
        if (plant.id == 0) {
            plant.id = ids.allocate(plant.species, idFromPosition(plant));
        } else if (!seen.emplace(plant.species, plant.id).second) {
            const int repeated = std::exchange(plant.id, ids.allocateNext(plant.species));
            diagnostics.push_back(
                {fmt::format("an earlier plant of this species has the id {}, so this one gets {}", repeated, plant.id),
                 {.jsonPath = fmt::format("plants[{}].id", index)},
                 Severity::Warning});
        }
        ++index;
    }
}

bool readHeader(ObjectReader& object, Diagnostics& diagnostics) {
    const std::optional<JsonNode> format = object.member("format");
    const std::optional<JsonNode> version = object.member("version");
    if (!format || format->json != "sward")
        diagnostics.push_back({R"(this is not a Sward project, which has "format": "sward")", {.jsonPath = "format"}});
    else if (!version)
        diagnostics.push_back(
            {fmt::format(R"(the version is missing; add "version": {})", projectVersion), {.jsonPath = "version"}});
    else if (version->json.is_number() && version->json > projectVersion)
        version->report(fmt::format(
            "this project has version {}, from a newer Sward; this one reads up to version {}, so update it",
            version->json.dump(), projectVersion));
    else if (version->json != 1 && version->json != projectVersion)
        version->reportExpected(fmt::format("a whole number from 1 to {}", projectVersion));
    return diagnostics.empty();
}

class ProjectReader {
public:
    Project run(ObjectReader& object) && {
        if (std::optional<JsonNode> room = object.member("room")) {
            object.setUnitsPerMetre(room->unitsPerMetre = Room::pixelsPerMetre);
            project_.room = read<Room>(*room);
        }
        readIfPresent(object, "terrain", project_.terrain);
        if (const std::optional<JsonNode> site = object.member("site"))
            project_.site = readSite(*site);
        readProperties(object, project_.season);
        readIfPresent(object, "wind", project_.wind);
        readIfPresent(object, "sky", project_.sky);
        readIfPresent(object, "post", project_.post);
        if (const std::optional<JsonNode> camera = object.member("camera"))
            project_.camera = read<Camera>(*camera);
        readList(object, "species", project_.species);
        for (const MorphLink& morph : morphs_)
            project_.species[morph.species].stages.nodes[morph.stage].species = readSpeciesName(morph.name, project_);
        readNamedList(object, "materials", project_.materials, GroundLayer::maxCount);
        readNamedList(object, "water", project_.water, Water::maxCount);
        readNamedList(object, "grass", project_.grass);
        readNamedList(object, "scatter", project_.scatter, ScatterLayer::maxCount);
        readPlanting(object, shares_, project_.scatter);
        readList(object, "plants", project_.plants);
        readList(object, "paths", project_.paths);
        readList(object, "tramplers", project_.tramplers);
        readList(object, "obstacles", project_.obstacles);
        if (const std::optional<JsonNode> reference = object.member("reference"))
            project_.reference = read<ReferencePicture>(*reference);
        readIfPresent(object, "shot", project_.shot);
        readList(object, "exports", project_.exports);
        project_.unknown = object.collectUnknownKeys();
        checkLayerNames(project_, object.node().diagnostics);
        return std::move(project_);
    }

private:
    template <class Owner>
    static void readProperties(ObjectReader& object, Owner& owner) {
        for (const Property<Owner>& property : Owner::properties())
            if (const std::optional<JsonNode> member = object.member(property.info.key))
                if (const std::optional<PropertyValue> value = member->value(property.info))
                    property.set(owner, scaled(*value, property.info.isInMetres() ? 1 / member->unitsPerMetre : 1));
    }

    /// Reads the owner's properties, then its other members, and keeps the unknown keys.
    template <class Owner>
    Owner read(const JsonNode& node) {
        Owner owner;
        ObjectReader object(node);
        readProperties(object, owner);
        readMembers(object, owner);
        owner.unknown = object.collectUnknownKeys();
        return owner;
    }

    template <class Owner>
    void readIfPresent(ObjectReader& object, std::string_view key, Owner& owner) {
        if (const std::optional<JsonNode> node = object.member(key))
            owner = read<Owner>(*node);
    }

    template <class Owner>
    void readList(ObjectReader& object, std::string_view key, std::vector<Owner>& list) {
        for (const JsonNode& node : object.items(key))
            list.push_back(read<Owner>(node));
    }

    template <class Named>
    void readNamedList(ObjectReader& object, std::string_view key, std::vector<Named>& list,
                       std::size_t maxCount = std::numeric_limits<std::size_t>::max()) {
        for (const JsonNode& node : itemsUpTo(object, key, maxCount)) {
            auto item = read<Named>(node);
            resolveName(item, list, node);
            list.push_back(std::move(item));
        }
    }

    template <class Layer>
    void readMask(ObjectReader& object, Layer& layer, std::size_t channels) {
        readList(object, "areas", layer.areas);
        for (std::size_t channel = 0; channel < channels; ++channel)
            layer.paint[channel] = readPaint(object, channelKeys[channel]);
        for (const JsonNode& node : itemsUpTo(object, "filters", MaskFilter::maxPerLayer - layer.filters.size()))
            layer.filters.push_back(read<MaskFilter>(node));
    }

    StageGraph readStages(const JsonNode& list) {
        const std::vector<JsonNode> nodes = list.items();
        StageGraph graph;
        if (nodes.size() > StageGraph::maxNodes) {
            list.report(fmt::format("there are more stages than the limit of {}", withCommas(StageGraph::maxNodes)));
            return graph;
        }
        stageLinks_.clear();
        for (const JsonNode& node : nodes) {
            const auto stage = read<Stage>(node);
            if (graph.find(stage.id))
                node.report(fmt::format("the id {} is used twice; give each stage its own", stage.id));
            graph.nodes.push_back(stage);
        }
        for (std::size_t index = 0; index < nodes.size(); ++index)
            readStageLinks(stageLinks_[index], graph.nodes[index], graph);
        if (!graph.empty() && std::ranges::count(graph.nodes, StageKind::Seed, &Stage::kind) != 1)
            list.report(R"(exactly one stage must have "kind": "seed")");
        return graph;
    }

    // The members that are not in an object's property table.

    static void readMembers(ObjectReader& /*object*/, auto& /*owner*/) {}

    void readMembers(ObjectReader& object, Stage& stage) {
        if (const std::optional<JsonNode> values = object.member("values"))
            stage.values = readValues(*values);
        if (const std::optional<JsonNode> name = object.member("species"))
            morphs_.push_back({project_.species.size(), stageLinks_.size(), *name});
        stageLinks_.push_back(object.items("next"));
    }

    static void readMembers(ObjectReader& object, Path& path) { path.points = readPolyline(object, "points"); }

    static void readMembers(ObjectReader& object, Area& area) {
        int shapes = 0;
        for (std::size_t kind = 0; kind < areaKeys.size(); ++kind) {
            if (const std::optional<JsonNode> shape = object.member(areaKeys[kind])) {
                area.kind = static_cast<AreaKind>(kind);
                area.numbers = readAreaNumbers(*shape, area.kind);
                ++shapes;
            }
        }
        if (shapes != 1 && object.node().json.is_object())
            object.node().report(R"(an area needs exactly one of "rect", "circle" and "polygon")");
    }

    void readMembers(ObjectReader& object, Terrain& terrain) {
        readIfPresent(object, "raw", terrain.raw);
        readList(object, "objects", terrain.objects);
        terrain.sculpt =
            readTiles(object.items("sculpt"), decodeSculptTile, "1,024 whole numbers, with runs such as 0*64");
    }

    void readMembers(ObjectReader& object, GrassLayer& layer) {
        if (const std::optional<JsonNode> species = object.member("species"))
            layer.species = readSpeciesName(*species, project_);
        readRangeAsFilter(object, "slope", FilterKind::Slope, layer.filters);
        readRangeAsFilter(object, "altitude", FilterKind::Altitude, layer.filters);
        readMask(object, layer, ChannelCount);
    }

    void readMembers(ObjectReader& object, GroundLayer& layer) { readMask(object, layer, Erased + 1); }

    void readMembers(ObjectReader& object, ScatterLayer& layer) {
        readList(object, "species", layer.species);
        if (const std::optional<JsonNode> promoted = object.member("promoted"))
            layer.promoted = readPoints(*promoted, 0);
        readMask(object, layer, Erased + 1);
    }

    void readMembers(ObjectReader& object, ScatterShare& share) { share.species = readSpeciesOf(object, "a share"); }

    static void readMembers(ObjectReader& object, MaskFilter& filter) {
        if (!object.node().json.contains("kind") && object.node().json.is_object())
            object.node().report(R"(a filter needs a "kind", such as "slope")");
        if (!object.node().json.contains("range"))
            filter.range = MaskFilter::ofKind(filter.kind).range;
    }

    static void readMembers(ObjectReader& object, Water& water) {
        if (water.kind == WaterKind::River)
            water.points = readPolyline(object, "points");
        if (constexpr std::size_t maxPoints = 1000; water.points.size() > maxPoints)
            object.node().report(fmt::format("a river has more points than the limit of {}", withCommas(maxPoints)));
    }

    int readSpeciesOf(ObjectReader& object, std::string_view owner) const {
        const std::optional<JsonNode> reference = object.member("species");
        if (!reference && object.node().json.is_object())
            object.node().report(fmt::format(R"({} needs a "species")", owner));
        return reference ? readSpeciesName(*reference, project_) : 0;
    }

    static void readMembers(ObjectReader& object, Trampler& trampler) {
        trampler.path = readPolyline(object, "path");
        if (const std::optional<JsonNode> times = object.member("times")) {
            trampler.times = times->numbers(trampler.path.size(), {0, 1e6}).value_or(std::vector<double>());
            if (!std::ranges::is_sorted(trampler.times))
                times->report("these times must be in ascending order");
        }
    }

    void readMembers(ObjectReader& object, Species& species) {
        species.id = static_cast<int>(project_.species.size()) + 1;
        resolveName(species, project_.species, object.node());
        const std::optional<JsonNode> rules = object.member("rules");
        if (rules.has_value() != species.file.empty() && object.node().json.is_object())
            object.node().report(R"(a species needs either "rules" or "file")");
        if (rules)
            species.rules = readRules(*rules);
        if (const std::optional<JsonNode> stages = object.member("stages"))
            species.stages = readStages(*stages);
        const std::optional<JsonNode> share = object.member("share");
        shares_.push_back({species.id, (share ? share->number({0, 1000}) : std::nullopt).value_or(1)});
    }

    static void readMembers(ObjectReader& object, Cut& cut) { cut.key = readKey(object, "a cut"); }
    static void readMembers(ObjectReader& object, Bend& bend) { bend.key = readKey(object, "a bend"); }
    static void readMembers(ObjectReader& object, LimbHost& host) { host.key = readKey(object, "a host"); }
    void readMembers(ObjectReader& object, Limb& limb) {
        limb.points = readEditPoints(object, 2, "a limb");
        limb.key = object.member("key") ? readKey(object, "a limb") : 0;
        if (const std::optional<JsonNode> host = object.member("host"))
            limb.host = read<LimbHost>(*host);
    }

    static void readMembers(ObjectReader& object, CrownStroke& stroke) {
        stroke.points = readEditPoints(object, 1, "a stroke");
    }

    static void readMembers(ObjectReader& object, Crown& crown) {
        const bool isOutline = crown.shape == Crown::Outline && crown.mesh.empty();
        crown.points = readEditPoints(object, isOutline ? 3 : crown.isHedge() ? 2 : 0, "this crown");
    }

    HandEdits readHandEdits(ObjectReader& object) {
        HandEdits edits;
        const auto readLimited = [&](const char* key, auto& list) {
            readList(object, key, list);
            if (list.size() > HandEdits::maxCount)
                object.node().report(fmt::format("there are more {} than the limit of {}", key, HandEdits::maxCount));
        };
        readLimited("bends", edits.bends);
        readLimited("forces", edits.forces);
        readLimited("strokes", edits.strokes);
        readLimited("limbs", edits.limbs);
        if (const std::optional<JsonNode> crown = object.member("crown"))
            edits.crown = read<Crown>(*crown);
        return edits;
    }

    void readMembers(ObjectReader& object, Plant& plant) {
        plant.species = readSpeciesOf(object, "a plant");
        if (HandEdits edits = readHandEdits(object); !edits.empty())
            plant.edits.edit() = std::move(edits);
        readList(object, "cuts", plant.cuts);
        readList(object, "events", plant.events);
        std::ranges::stable_sort(plant.events, {}, &PlantEvent::time);
    }

    void readMembers(ObjectReader& object, Shot& shot) { readList(object, "keys", shot.keys); }

    void readMembers(ObjectReader& object, ExportPreset& preset) {
        resolveName(preset, project_.exports, object.node());
        if (const std::optional<JsonNode> species = object.member("species"))
            preset.species = readSpeciesName(*species, project_);
    }

    Project project_;
    std::vector<MorphLink> morphs_;
    std::vector<ScatterShare> shares_;              ///< For `readPlanting`.
    std::vector<std::vector<JsonNode>> stageLinks_; ///< For each stage read so far of the current species.
};

Checked<Project> readProject(const Json& json) {
    Checked<Project> result;
    ObjectReader object({json, "", result.diagnostics});
    if (json.is_object() && readHeader(object, result.diagnostics))
        result.value = ProjectReader().run(object);
    return result;
}

Checked<Project> readProjectOfVersion1(Json& json) {
    renameKeysOfVersion1(json);
    Checked<Project> result = readProject(json);
    if (!hasErrors(result.diagnostics))
        return result;
    renameRemainingKeysOfVersion1(json);
    Checked<Project> renamed = readProject(json);
    return std::move(hasErrors(renamed.diagnostics) ? result : renamed);
}

} // namespace

Checked<Project> projectFromJson(std::string_view text) {
    Result<Json> json = parseJson(text);
    if (!json)
        return {.diagnostics = {json.error()}};
    const bool isVersion1 = json->contains("version") && json->at("version") == 1;
    Checked<Project> result = isVersion1 ? readProjectOfVersion1(*json) : readProject(*json);
    if (hasErrors(result.diagnostics))
        result.value.reset();
    else if (isVersion1)
        migrateFromVersion1(*result.value);
    else
        resolvePlantIds(result.value->plants, result.diagnostics);
    return result;
}

} // namespace sward
