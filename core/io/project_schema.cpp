#include "core/io/project_json.h"
#include "core/io/property_json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace sward {
namespace {

Json listOf(Json items) {
    return {{"type", "array"}, {"items", std::move(items)}};
}

Json tupleOf(int count, Json items = {{"type", "number"}}) {
    Json schema = listOf(std::move(items));
    schema["minItems"] = schema["maxItems"] = count;
    return schema;
}

Json typeOf(const PropertyInfo& info) {
    Json number = {{"type", info.kind == PropertyKind::Whole ? "integer" : "number"},
                   {"minimum", info.range.least},
                   {"maximum", info.range.most}};
    switch (info.kind) {
    case PropertyKind::Choice: return {{"enum", info.choices}};
    case PropertyKind::Text: return {{"type", "string"}};
    case PropertyKind::Colour: return {{"type", "string"}, {"pattern", "^#([0-9a-fA-F]{3}){1,2}$"}};
    case PropertyKind::Pair: return tupleOf(2, number);
    case PropertyKind::Triple: return tupleOf(3, number);
    default: return number;
    }
}

template <class Owner>
Json schemaOf(const Json& otherProperties = Json::object()) {
    Json defaults = Json::object();
    writeProperties(defaults, Owner());
    Json properties;
    for (const Property<Owner>& property : Owner::properties()) {
        const PropertyInfo& info = property.info;
        const std::string key(info.key);
        Json& schema = properties[key] = typeOf(info);
        schema["description"] =
            info.unit.empty() ? std::string(info.tooltip) : fmt::format("{} Unit: {}.", info.tooltip, info.unit);
        if (defaults.contains(key))
            schema["default"] = defaults[key];
    }
    properties.update(otherProperties);
    return {{"type", "object"}, {"properties", properties}};
}

} // namespace

std::string projectSchema() {
    const Json text = {{"type", "string"}};
    const Json whole = {{"type", "integer"}};
    const Json area = {{"type", "object"},
                       {"properties", {{"rect", tupleOf(4)}, {"circle", tupleOf(3)}, {"polygon", listOf(tupleOf(2))}}}};
    const Json tiles = listOf(tupleOf(3, {whole, whole, text}));
    const Json stage = schemaOf<Stage>({{"next", listOf(whole)}});
    Json plant = schemaOf<Plant>({{"species", text}});
    plant["required"] = {"species"};
    return formatJson(
        {{"$schema", "http://json-schema.org/draft-07/schema#"},
         {"title", "Sward project"},
         {"type", "object"},
         {"required", Json::array({"format", "version"})},
         {"properties",
          {{"format", {{"const", "sward"}}},
           {"version", {{"const", projectVersion}}},
           {"terrain", schemaOf<Terrain>()},
           {"wind", schemaOf<Wind>()},
           {"camera", schemaOf<Camera>()},
           {"grass", listOf(schemaOf<GrassLayer>({{"areas", listOf(area)}, {"painted", tiles}, {"erased", tiles}}))},
           {"species",
            listOf(schemaOf<Species>({{"rules", {{"anyOf", {listOf(text), text}}}}, {"stages", listOf(stage)}}))},
           {"plants", listOf(plant)}}}});
}

} // namespace sward
