#include "core/export/kits/unreal_files.h"

#include "core/export/common/gltf_document.h"

#include <algorithm>

namespace sward {

namespace {

/// Unreal drops a triangle with two corners at one point, as the rings of a growing stem have before they are posed.
/// So each joint is set slightly apart. The mesh is also shrunk, since its bounds can only be extended.
glm::vec3 unposedPositionOf(const ExportVertex& vertex) {
    return 0.01F * vertex.position + 1.37e-5F * glm::vec3(vertex.bend.x, 0, vertex.bend.y);
}

/// Alpha is the inverse of a gain above 1, and exact in Unreal's 8 bits.
glm::u16vec4 colourWithGainOf(const ExportVertex& vertex) {
    const float peak = std::max({vertex.colour.r, vertex.colour.g, vertex.colour.b, 1.0F});
    const float alpha = std::max(std::floor(255 / peak), 1.0F) / 255;
    return glm::clamp(glm::vec4(vertex.colour * alpha, alpha), 0.0F, 1.0F) * 65535.0F + 0.5F;
}

Json addUnrealAttributes(GltfDocument& document, const ExportPrimitive& primitive) {
    const auto collect = [&]<class Projection>(Projection projection) {
        std::vector<std::remove_cvref_t<std::invoke_result_t<Projection, const ExportVertex&>>> values(
            primitive.vertices.size());
        std::ranges::transform(primitive.vertices, values.begin(), projection);
        return values;
    };
    const auto addUvs = [&](auto member) { return document.addTexCoords(collect(member)); };
    const std::vector<glm::u16vec4> colours = collect(colourWithGainOf);
    Json attributes{{"POSITION", document.addVectors(primitive.kind == ExportPrimitive::GrowingPlant
                                                         ? collect(unposedPositionOf)
                                                         : collect(&ExportVertex::position),
                                                     GltfDocument::Vertices, 0, true)},
                    {"NORMAL", document.addVectors(collect([](const ExportVertex& vertex) {
                                                       return normalisedOr(vertex.normal, axisY);
                                                   }),
                                                   GltfDocument::Vertices)},
                    {"COLOR_0", document.addShorts({&colours[0].x, 4 * colours.size()}, 4)},
                    {"TEXCOORD_0", addUvs(&ExportVertex::uv)},
                    {"TEXCOORD_1", addUvs(&ExportVertex::bend)}};
    if (primitive.kind != ExportPrimitive::Grass)
        attributes.update(
            {{"TEXCOORD_2", addUvs(&ExportVertex::sway)}, {"TEXCOORD_3", addUvs(&ExportVertex::shading)}});
    return attributes;
}

glm::u8vec4 texelOf24Bits(double value) {
    const auto bits = static_cast<std::uint32_t>(std::clamp(std::round(value), 0.0, 16'777'215.0));
    return {bits >> 16U, bits >> 8U & 255U, bits & 255U, 255};
}

} // namespace

std::string encodeUnrealGlb(std::span<const ExportMesh> meshes, std::span<const ExtraUvs> pivotUvs,
                            const std::function<std::string(const ExportPrimitive&)>& materialNameOf) {
    GltfDocument document(false);
    document.shareVertexData();
    std::map<std::string, int> materials;
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        Json primitives = Json::array();
        for (const ExportPrimitive& primitive : meshes[index].primitives) {
            const auto [material, isNew] = materials.try_emplace(materialNameOf(primitive));
            if (isNew)
                material->second = document.add("materials", {{"name", material->first},
                                                              {"doubleSided", primitive.material.twoSided},
                                                              {"pbrMetallicRoughness", {{"metallicFactor", 0}}}});
            Json attributes = addUnrealAttributes(document, primitive);
            if (!pivotUvs.empty())
                attributes["TEXCOORD_4"] =
                    document.addVectors(pivotUvs[index][primitives.size()], GltfDocument::Vertices);
            primitives.push_back({{"material", material->second},
                                  {"indices", document.addIndices(primitive.indices, primitive.vertices.size())},
                                  {"attributes", std::move(attributes)}});
        }
        const std::string& name = meshes[index].name;
        const int mesh = document.add("meshes", {{"name", name}, {"primitives", std::move(primitives)}});
        const int node = document.add("nodes", {{"name", name}, {"mesh", mesh}});
        document.json()["scenes"][0]["nodes"].push_back(node);
    }
    return concatenate(std::move(document).serialise(true));
}

// "OpenEXR File Layout": a header of attributes, the offset of each scan line, and the lines, channel by channel.
std::string encodeHalfExr(const Grid<glm::u16vec4>& texels) {
    std::string file;
    appendRaw(file, 20'000'630, 2);
    const auto addAttribute = [&](std::string_view name, std::string_view type, const auto&... values) {
        file.append(name).append(1, '\0').append(type).append(1, '\0');
        appendRaw(file, static_cast<int>((sizeof values + ...)), values...);
    };
    // The name, the type HALF, reserved bytes, and the sampling in x and y.
    const auto channel = [](char name) { return std::array<char, 18>{name, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1}; };
    addAttribute("channels", "chlist", channel('A'), channel('B'), channel('G'), channel('R'), '\0');
    addAttribute("compression", "compression", '\0');
    for (const char* window : {"dataWindow", "displayWindow"})
        addAttribute(window, "box2i", 0, 0, texels.width - 1, texels.height - 1);
    addAttribute("lineOrder", "lineOrder", '\0');
    addAttribute("pixelAspectRatio", "float", 1.0F);
    addAttribute("screenWindowCenter", "v2f", 0.0F, 0.0F);
    addAttribute("screenWindowWidth", "float", 1.0F);
    file += '\0';

    const int lineBytes = 8 * texels.width;
    const std::uint64_t firstLine = file.size() + 8 * static_cast<std::uint64_t>(texels.height);
    for (int row = 0; row < texels.height; ++row)
        appendRaw(file, firstLine + static_cast<std::uint64_t>(row) * static_cast<std::uint64_t>(8 + lineBytes));
    for (int row = 0; row < texels.height; ++row) {
        appendRaw(file, row, lineBytes);
        for (const int component : {3, 2, 1, 0})
            for (int column = 0; column < texels.width; ++column)
                appendRaw(file, texels.at(column, row)[component]);
    }
    return file;
}

Image keyframesAsImage(const KeyframeTexture& texture) {
    const Grid<glm::vec4>& texels = texture.texels;
    Image image(2 * texels.width, 2 * texels.height);
    for (int y = 0; y < image.height; ++y)
        for (int x = 0; x < image.width; ++x)
            image.at(x, y) = texelOf24Bits(texels.at(x % texels.width, y / 2)[y % 2 * 2 + x / texels.width]);
    return image;
}

GrowthTiming::GrowthTiming(std::span<const GrowthState> states) {
    std::vector<glm::dvec2> path;
    for (const GrowthState* state = states.data(); state;
         state = state->next.empty() ? nullptr : &states[state->next[0]]) {
        for (std::size_t index = 0; index < state->times.size(); ++index)
            path.emplace_back(seconds + std::min(state->times[index], state->seconds), state->keyframes[index]);
        seconds += state->seconds;
    }
    points = Image(static_cast<int>(path.size()), 2);
    for (int column = 0; const glm::dvec2 point : path) {
        points.at(column, 0) = texelOf24Bits(seconds > 0 ? point.x / seconds * 16'777'215 : 0);
        points.at(column++, 1) = texelOf24Bits(1024 * point.y);
    }
}

} // namespace sward
