#include "core/export/kits/kit_assets.h"

#include "core/base/text.h"
#include "core/grass/wind_field.h"

#include <fmt/format.h>
#include <meshoptimizer.h>
#include <zlib.h>

namespace sward {

Json KitMaterial::json() const {
    return {{"name", name},
            {"colours", colours},
            {"normals", normals},
            {"properties", properties},
            {"alphaCutoffs",
             {roundForJson(alphaCutoffs.x), roundForJson(alphaCutoffs.y), roundForJson(alphaCutoffs.z),
              roundForJson(alphaCutoffs.w)}},
            {"normalStrength", roundForJson(normalStrength)},
            {"twoSided", isTwoSided},
            {"repeats", repeats}};
}

std::string KitMaterials::addTexture(const std::string& name, const Image& image, ColourSpace space) {
    std::string file = name + ".png";
    kit_.addTexture(folder_ + file, image, Kit::Editable, space);
    if (onTexture_)
        onTexture_(folder_ + file);
    return file;
}

std::size_t KitMaterials::findOrAdd(const ExportPrimitive& primitive) {
    const std::size_t listed = list_.findOrAdd(primitive);
    if (listed < indices_.size())
        return indices_[listed];
    const SurfaceMaterial& source = primitive.material;
    KitMaterial material{.name = names_.allocateSafe(list_.nameOf(listed)),
                         .kind = primitive.kind,
                         .normalStrength = source.normalStrength,
                         .isTwoSided = source.twoSided,
                         .repeats = source.texture && source.texture->repeats};
    if (const Image* colours = primitive.colourMap()) {
        material.colours = addTexture(
            material.name, *colours, primitive.kind == ExportPrimitive::Ground ? ColourSpace::Data : ColourSpace::Srgb);
        material.alphaCutoffs = source.texture->alphaTested ? computeAlphaCutoffs(*colours) : glm::vec4(0);
    }
    if (primitive.normalMap()) {
        // Six bits a channel look the same, and make the file a third smaller.
        Image normals = *primitive.normalMap();
        for (glm::u8vec4& texel : normals.values)
            texel = {glm::min((glm::ivec3(texel) + 2) / 4 * 4, 255), 255};
        material.normals = addTexture(material.name + ".normal", normals, ColourSpace::Data);
    }
    if (primitive.regions)
        material.properties =
            addTexture(material.name + ".properties", paintProperties(source, *primitive.regions), ColourSpace::Data);
    materials_.push_back(std::move(material));
    return indices_.emplace_back(materials_.size() - 1);
}

std::size_t KitMaterials::add(const std::string& model, const OctahedralImpostor& impostor) {
    KitMaterial material{.name = names_.allocateSafe(model + " impostor"),
                         .kind = ExportPrimitive::Plant,
                         .alphaCutoffs = computeAlphaCutoffs(impostor.texture.colours),
                         .isTwoSided = true};
    material.colours = addTexture(material.name, impostor.texture.colours, ColourSpace::Srgb);
    material.normals = addTexture(material.name + ".normal", impostor.texture.normals, ColourSpace::Data);
    materials_.push_back(std::move(material));
    return materials_.size() - 1;
}

std::string deflateBytes(std::string_view bytes) {
    const auto length = static_cast<uLong>(bytes.size());
    uLongf size = compressBound(length);
    std::string packed(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                 length) != Z_OK)
        throw std::bad_alloc();
    packed.resize(size);
    return packed;
}

ExportVertex roundedVertex(ExportVertex vertex, ExportPrimitive::Kind kind) {
    const auto round = [](auto& vector, int bits) {
        for (int axis = 0; axis < vector.length(); ++axis)
            vector[axis] = meshopt_quantizeFloat(vector[axis], bits);
    };
    // The ground may be kilometres wide. A growing plant's joint indices take 10 bits.
    round(vertex.position, kind == ExportPrimitive::Ground ? 20 : 13);
    vertex.normal = glm::round(vertex.normal * 64.0F) / 64.0F;
    round(vertex.colour, 6);
    round(vertex.uv, kind == ExportPrimitive::Ground ? 15 : 12);
    round(vertex.bend, kind == ExportPrimitive::GrowingPlant ? 23 : 5);
    round(vertex.sway, kind == ExportPrimitive::GrowingPlant ? 12 : 7);
    round(vertex.shading, 5);
    return vertex;
}

Json appendRawPrimitive(std::string& bytes, const ExportPrimitive& primitive) {
    const std::size_t offset = bytes.size();
    std::array<std::string, 7> arrays;
    for (const ExportVertex& exact : primitive.vertices) {
        const ExportVertex vertex = roundedVertex(exact, primitive.kind);
        std::size_t array = 0;
        for (const glm::vec3 value : {vertex.position, vertex.normal, vertex.colour})
            appendRaw(arrays[array++], value);
        for (const glm::vec2 value : {vertex.uv, vertex.bend, vertex.sway, vertex.shading})
            appendRaw(arrays[array++], value);
    }
    for (const std::string& array : arrays)
        bytes += array;
    for (const std::uint32_t index : primitive.indices)
        appendRaw(bytes, index);
    return {{"offset", offset}, {"vertices", primitive.vertices.size()}, {"indices", primitive.indices.size()}};
}

ExportMesh buildImpostorCard(const std::string& name) {
    ExportPrimitive card{.kind = ExportPrimitive::Plant, .material = {.name = name + " impostor", .twoSided = true}};
    for (std::uint32_t corner = 0; corner < 8; ++corner) {
        const float angle = glm::quarter_pi<float>() * (static_cast<float>(corner) + 0.5F);
        card.vertices.push_back({glm::vec3(std::cos(angle), std::sin(angle), 0) * 1.07F, axisZ});
        if (corner >= 2)
            card.indices.insert(card.indices.end(), {0, corner - 1, corner});
    }
    return {name + "_impostor", {std::move(card)}};
}

Json statesJson(std::span<const GrowthState> states) {
    const auto rounded = [](std::vector<double> values) {
        std::ranges::transform(values, values.begin(), roundForJson);
        return values;
    };
    Json list = Json::array();
    for (const GrowthState& state : states)
        list.push_back({{"name", state.name},
                        {"care", state.care},
                        {"seconds", state.seconds},
                        {"next", state.next},
                        {"times", rounded(state.times)},
                        {"keyframes", rounded(state.keyframes)},
                        {"trunk", rounded({state.trunk.x, state.trunk.y})}});
    return list;
}

Json modelJson(const GameModel& model) {
    Json json{{"name", model.name},
              {"height", roundForJson(model.height())},
              {"min", toJson(model.bounds.min)},
              {"max", toJson(model.bounds.max)},
              {"trunk", {roundForJson(model.trunk.x), roundForJson(model.trunk.y)}}};
    for (const float distance : model.lodDistances)
        json["lodDistances"].push_back(roundForJson(std::min(distance, 1e9F)));
    if (const std::optional<OctahedralImpostor>& impostor = model.impostor)
        json["impostor"] = {
            {"sphere", {impostor->sphere.x, impostor->sphere.y, impostor->sphere.z, impostor->sphere.w}},
            {"views", OctahedralImpostor::views},
            {"translucency", roundForJson(impostor->translucency)}};
    if (const std::optional<KeyframeTexture>& texture = model.keyframes)
        json["growth"] = {{"keyframeCount", texture->keyframes},
                          {"limits", {texture->limits.x, texture->limits.y, texture->limits.z, texture->limits.w}},
                          {"stages", statesJson(model.states)}};
    return json;
}

Json windJson(const Wind& wind) {
    const WindField field(wind);
    // Five standard deviations, which the sum all but never exceeds.
    const double range = std::max(4 * wind.gustiness * wind.speed, 0.01);
    Json json{
        {"settings", {roundForJson(field.mean().x), roundForJson(field.mean().y), roundForJson(range), wind.loop}}};
    for (const WindMode& mode : field.modes()) {
        json["modes"].push_back(
            {mode.waves.x, mode.waves.y, roundForJson(mode.amplitude.x), roundForJson(mode.amplitude.y)});
        json["timings"].push_back({mode.cycles, roundForJson(mode.phase)});
    }
    return json;
}

std::string sharedShaders(std::initializer_list<std::string_view> names) {
    std::string text;
    for (const std::string_view name : names)
        text += fmt::format("{}{}", text.empty() ? "" : "\n", kitSource(fmt::format("shaders/{}.glsl", name)));
    return text;
}

} // namespace sward
