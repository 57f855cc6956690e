#include "core/io/export/field_export.h"

#include "core/grass/atlas.h"
#include "core/grass/ground_cover.h"
#include "core/grass/tuft.h"

#include <fmt/format.h>

namespace sward {
namespace {

constexpr int chunkTiles = 4;
constexpr std::string_view lessGrass = "lower the density, or export one layer or a smaller area";

std::uint64_t countRoots(const Project& project, const HeightField& ground) {
    std::uint64_t count = 0;
    for (const GrassLayer& layer : project.grass)
        count += GrassField(layer, ground.extent()).census().count;
    return count;
}

void appendTuft(Surface& surface, const Tuft& tuft, glm::vec3 root, glm::vec3 groundNormal) {
    for (int quad = 0; quad < crossedQuads; ++quad) {
        const auto first = static_cast<std::uint32_t>(surface.positions.size());
        for (const glm::vec2 corner : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(1, 1)}) {
            surface.positions.push_back(root + tuft.corner(quad, 2 * corner.x - 1, corner.y, groundNormal));
            surface.normals.push_back(groundNormal);
            surface.colours.push_back(glm::min(corner.y > 0 ? tuft.tipColour : tuft.rootColour, 1.0F));
            surface.uvs.emplace_back((static_cast<float>((tuft.frame + quad) % atlasFrames) + corner.x) / atlasFrames,
                                     1 - corner.y);
        }
        // Both windings, since engines turn the normal over on the back of a two-sided face, which would then be unlit.
        for (const std::uint32_t corner : {0U, 1U, 3U, 0U, 3U, 2U, 0U, 3U, 1U, 0U, 2U, 3U})
            surface.indices.push_back(first + corner);
    }
}

/// A name stays text in a spreadsheet, and cannot break the row.
std::string csvText(const std::string& name) {
    std::string text = name.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char c : name)
        text.append(c == '"' ? 2 : 1, c);
    return text.find_first_of(",\"\r\n") == std::string::npos ? text : '"' + text + '"';
}

} // namespace

void exportGrass(GltfBuilder& gltf, const Project& project, const HeightField& ground, const std::stop_token& stop) {
    const std::uint64_t quads = countRoots(project, ground) * crossedQuads;
    enforceExportLimits(quads * 4, quads * (4 * 44 + 12 * 4), lessGrass);
    const Image atlas = paintGrassAtlas();
    for (const GrassLayer& layer : project.grass) {
        const GrassField field(layer, ground.extent());
        std::map<TileIndex, std::vector<Patch>> chunks;
        for (const Patch& patch : field.patchesIn(ground.extent()))
            chunks[TileIndex::at(patch.tile.extent().min / float{chunkTiles})].push_back(patch);
        for (const auto& [chunk, patches] : chunks) {
            throwIfStopped(stop);
            Surface surface;
            for (const Patch& patch : patches)
                for (const Root& root : field.rootsOf(patch))
                    appendTuft(surface, Tuft(layer, root), ground.pointAt(root.point), ground.normalAt(root.point));
            if (surface.indices.empty())
                continue;
            surface.material = gltf.material({.name = "Grass", .texture = &atlas, .cutOut = true});
            const std::string name = fmt::format("{} {},{}", layer.name, chunk.x, chunk.z);
            gltf.addNode(name, gltf.addMesh(name, {&surface, 1}));
        }
    }
}

void exportGround(GltfBuilder& gltf, const Project& project, const HeightField& ground) {
    GroundCover cover;
    cover.update(project);
    Image texture = cover.image();
    for (glm::u8vec4& texel : texture.values)
        texel.a = 255;

    const glm::ivec2 squares = ground.meshSquares();
    Surface surface{.material = gltf.material({.name = "Ground", .texture = &texture}),
                    .indices = gridIndices(squares)};
    for (int z = 0; z <= squares.y; ++z) {
        for (int x = 0; x <= squares.x; ++x) {
            const glm::vec2 uv = surface.uvs.emplace_back(glm::vec2(x, z) / glm::vec2(squares));
            const glm::vec2 point = glm::mix(ground.extent().min, ground.extent().max, uv);
            surface.positions.push_back(ground.pointAt(point));
            surface.normals.push_back(ground.normalAt(point));
        }
    }
    gltf.addNode("Ground", gltf.addMesh("Ground", {&surface, 1}));
}

std::string rootsAsCsv(const Project& project, const HeightField& ground, const std::stop_token& stop) {
    constexpr std::uint64_t bytesPerRow = 48;
    enforceExportLimits(0, countRoots(project, ground) * bytesPerRow, lessGrass);
    std::string csv = "layer,x,y,z,height\n";
    for (const GrassLayer& layer : project.grass) {
        const std::string name = csvText(layer.name);
        const GrassField field(layer, ground.extent());
        for (const Patch& patch : field.patchesIn(ground.extent())) {
            throwIfStopped(stop);
            for (const Root& root : field.rootsOf(patch))
                fmt::format_to(std::back_inserter(csv), "{},{},{},{},{:.4g}\n", name, root.point.x,
                               ground.heightAt(root.point), root.point.y, Tuft(layer, root).height);
        }
    }
    return csv;
}

} // namespace sward
