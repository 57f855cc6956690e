#include "core/project_io/version1_keys.h"

#include "core/edit/project_edits.h"

#include <algorithm>

namespace sward {
namespace {

using Keys = std::initializer_list<const char*>;

/// In each object at `path`, where a list stands for all its items.
void renameKeys(Json& node, std::span<const char* const> path, Keys keys) {
    if (node.is_array()) {
        for (Json& item : node)
            if (item.is_object())
                renameKeys(item, path, keys);
    } else if (!path.empty()) {
        if (node.contains(path.front()))
            renameKeys(node[path.front()], path.subspan(1), keys);
    } else {
        for (const std::string key : keys) {
            if (!node.contains(key))
                continue;
            Json value = std::move(node[key]);
            node.erase(key);
            node["v1_" + key] = std::move(value);
        }
    }
}

} // namespace

void renameKeysOfVersion1(Json& file) {
    const auto rename = [&](Keys path, Keys keys) { renameKeys(file, path, keys); };
    rename({"plants"}, {"id", "scattered"});
    rename({"grass"}, {"filters"});
    rename({"paths"}, {"depth", "material"});
    rename({}, {"materials", "water", "scatter", "snow"});
    // These would be saved among the keys of a scatter layer.
    rename({"planting"},
           {"name", "density", "clearance", "clumping", "clumpSize", "rows", "direction", "waterDepth", "seed", "align",
            "sink", "hidden", "locked", "species", "promoted", "areas", "filters", "painted", "erased"});
    if (const Json season = file.value("season", Json(0)); !season.is_number() || season < 0 || season > 1)
        rename({}, {"season"});
}

void renameRemainingKeysOfVersion1(Json& file) {
    const auto rename = [&](Keys path, Keys keys) { renameKeys(file, path, keys); };
    rename({}, {"post", "reference"});
    rename({"terrain"}, {"moisture", "raw"});
    rename({"sky"}, {"backdrop", "cloudOffset", "cloudSpeed", "fog", "fogHeight", "hdri", "kind", "occlusion",
                     "overcast", "stylised"});
    rename({"grass"}, {"dead", "patchColor", "patchSize", "patches", "seasonal", "seedHeads"});
    rename({"species"}, {"hidden", "locked", "rigid"});
    rename({"species", "stages"},
           {"dense", "organs", "quantity", "regrows", "repeats", "signal", "threshold", "until"});
    rename({"plants"}, {"align", "bends", "crown", "events", "forces", "hidden", "limbs", "locked", "name", "sink",
                        "strokes", "tilt"});
    rename({"plants", "cuts"}, {"played", "regrows"});
    rename({"paths"}, {"verge", "wear"});
    rename({"obstacles"}, {"units", "up"});
    rename({"shot", "keys"}, {"season"});
    rename({"exports"}, {"atlas", "compress", "plant"});
}

void readRangeAsFilter(ObjectReader& object, std::string_view key, FilterKind kind, std::vector<MaskFilter>& filters) {
    MaskFilter filter{.kind = kind};
    const PropertyInfo info = filter.rangeInfo();
    const std::optional<JsonNode> member = object.member(key);
    const std::optional<PropertyValue> value = member ? member->value(info) : std::nullopt;
    if (!member || !value)
        return;
    filter.range = std::get<glm::dvec2>(scaled(*value, info.isInMetres() ? 1 / member->unitsPerMetre : 1));
    if (filter.range != glm::dvec2(info.range.min, info.range.max))
        filters.push_back(filter);
}

void readPlanting(ObjectReader& project, const std::vector<ScatterShare>& shares, std::vector<ScatterLayer>& layers) {
    const std::optional<JsonNode> node = project.member("planting");
    if (!node && std::ranges::all_of(shares, [](const ScatterShare& each) { return each.share == 1; }))
        return;
    const Json none = Json::object();
    ObjectReader object(node ? *node : JsonNode{none, "planting", project.node().diagnostics});
    const auto readNumber = [&](const char* key, double fallback, Range range) {
        const std::optional<JsonNode> member = object.member(key);
        return (member ? member->number(range) : std::nullopt).value_or(fallback);
    };
    const double spacing = readNumber("spacing", 4, {0, 16'000});
    ScatterLayer layer{.name = uniqueName(layers, "Planting"),
                       .density = std::min(100 / std::max(spacing * spacing, 1e-3), 5000.0),
                       .spacing = std::clamp(spacing, 0.05, ScatterLayer::maxSpacing),
                       .maturity = {0.6, 1},
                       .variants = static_cast<int>(std::min(readNumber("variants", 4, {1, 1000}), 16.0)),
                       .species = shares};
    for (const char* key : {"maturity", "scale"}) {
        const Property<ScatterLayer>& property = propertyOf<ScatterLayer>(key);
        if (const std::optional<JsonNode> member = object.member(key))
            property.set(layer, member->value(property.info).value_or(property.get(layer)));
    }
    if (!object.node().json.contains("slope"))
        layer.filters = {{.kind = FilterKind::Slope, .range = {0, 35}}};
    readRangeAsFilter(object, "slope", FilterKind::Slope, layer.filters);
    layer.unknown = object.collectUnknownKeys();
    if (layers.size() < ScatterLayer::maxCount)
        layers.push_back(std::move(layer));
}

} // namespace sward
