#include "core/project_io/version1_keys.h"

#include "core/edit/project_edits.h"

#include <algorithm>

namespace sward {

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
