#include "core/io/export/field_export.h"

#include "core/base/result.h"
#include "core/grass/atlas.h"
#include "core/grass/ground_cover.h"
#include "core/grass/tuft.h"
#include "core/terrain/height_field.h"
#include "core/terrain/mesh_ground.h"
#include "core/terrain/scenery.h"

#include <fmt/format.h>

namespace sward {
namespace {

constexpr int chunkTiles = 4;
constexpr std::string_view lessGrass = "lower the density, or export one layer or a smaller area";
constexpr float shadeAtRoots = 0.3F;

/// Both windings, since engines turn the normal over on the back of a two-sided face, which would then be unlit.
void addBothSides(Surface& surface, std::uint32_t first, std::uint32_t triangles) {
    for (std::uint32_t corner = first; corner < first + triangles; ++corner)
        surface.indices.insert(surface.indices.end(), {corner, corner + 1, corner + 2, corner, corner + 2, corner + 1});
}

void appendTuft(Surface& surface, const Tuft& tuft, const Root& root, int quads, std::uint32_t frames) {
    const glm::vec3 normal = unpackUpward(root.normal);
    for (int quad = 0; quad < quads; ++quad) {
        addBothSides(surface, static_cast<std::uint32_t>(surface.positions.size()), 2);
        const auto frame = static_cast<float>((tuft.frame + static_cast<std::uint32_t>(quad)) % frames);
        for (const glm::vec2 corner : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(1, 1)}) {
            surface.positions.push_back(root.position + tuft.corner(quad, quads, 2 * corner.x - 1, corner.y, normal));
            surface.normals.push_back(normal);
            surface.colours.push_back(corner.y > 0 ? tuft.tipColour : tuft.rootColour * shadeAtRoots);
            surface.uvs.emplace_back((frame + corner.x) / static_cast<float>(frames), 1 - corner.y);
        }
    }
}

void appendBlade(Surface& surface, const Tuft& blade, const Root& root) {
    addBothSides(surface, static_cast<std::uint32_t>(surface.positions.size()), 3);
    for (const glm::vec2 corner :
         {glm::vec2(-1, 0), glm::vec2(1, 0), glm::vec2(-1, 0.6), glm::vec2(1, 0.6), glm::vec2(0, 1)}) {
        surface.positions.push_back(root.position + blade.bladeEdge(corner.x, corner.y));
        surface.normals.push_back(unpackUpward(root.normal));
        surface.colours.push_back(corner.y == 1 ? blade.tipColour
                                                : blade.rootColour * (corner.y > 0 ? 1 : shadeAtRoots));
    }
}

int quadsOf(const GrassLayer& layer) {
    return layer.technique == Technique::Crossed ? layer.quads : 3;
}

void exportLayer(GltfBuilder& gltf, const GrassField& field, std::optional<double> time, const std::stop_token& stop) {
    GrassLayer layer = field.layer();
    const bool blades = layer.technique == Technique::Blades;
    // A mesh cannot turn toward the camera, so billboards and sprites leave as crossed quads.
    layer.technique = blades ? Technique::Blades : Technique::Crossed;
    const AtlasRecipe recipe(layer, 0);
    const Image atlas = blades ? Image() : recipe.make();
    std::map<TileIndex, Surface> chunks;
    field.forEachPatch([&](TileIndex tile, const std::vector<Root>& roots) {
        throwIfStopped(stop);
        for (const Root& root : roots) {
            const Tuft tuft(field, root, time);
            if (tuft.height == 0)
                continue;
            Surface& surface = chunks[TileIndex::at(tile.extent().min / float{chunkTiles})];
            if (blades)
                appendBlade(surface, tuft, root);
            else
                appendTuft(surface, tuft, root, quadsOf(field.layer()), static_cast<std::uint32_t>(recipe.frames));
        }
    });
    for (auto& [chunk, surface] : chunks) {
        surface.material =
            gltf.material({.name = "Grass " + layer.name, .texture = blades ? nullptr : &atlas, .cutOut = !blades});
        const std::string name = fmt::format("{} {},{}", layer.name, chunk.x, chunk.z);
        gltf.addNode(name, gltf.addMesh(name, {&surface, 1}));
        surface = {};
    }
}

void exportObject(GltfBuilder& gltf, const Level::Object& object) {
    const Surface surface{.material = gltf.material({.name = "Level", .twoSided = true}),
                          .positions = object.positions,
                          .normals = object.normals,
                          .colours = object.colours,
                          .indices = object.indices};
    gltf.addNode(object.name, gltf.addMesh(object.name, {&surface, 1}));
}

/// A name stays text in a spreadsheet, and cannot break the row.
std::string csvText(const std::string& name) {
    std::string text = name.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char c : name)
        text.append(c == '"' ? 2 : 1, c);
    return text.find_first_of(",\"\r\n") == std::string::npos ? text : '"' + text + '"';
}

} // namespace

void exportGrass(GltfBuilder& gltf, const Project& project, const GroundPointer& ground, std::optional<double> time,
                 const std::stop_token& stop) {
    std::vector<GrassField> fields = fieldsOf(project, ground);
    std::erase_if(fields, [](const GrassField& field) { return field.layer().species != 0; });
    std::uint64_t triangles = 0;
    for (const GrassField& field : fields)
        triangles +=
            field.census().count *
            static_cast<std::uint64_t>(field.layer().technique == Technique::Blades ? 6 : 4 * quadsOf(field.layer()));
    enforceExportLimits(triangles, triangles * (44 + 12), lessGrass);
    for (const GrassField& field : fields)
        exportLayer(gltf, field, time, stop);
}

void exportGround(GltfBuilder& gltf, const Project& project, const GroundPointer& ground) {
    for (const Obstacle& obstacle : project.obstacles)
        exportObject(gltf, shapeOf(obstacle, *ground));
    if (const auto* level = dynamic_cast<const MeshGround*>(ground.get())) {
        for (const auto& [role, object] : level->parts())
            exportObject(gltf, object);
        return;
    }
    const Rectangle extent = ground->extent();
    GroundCover cover;
    cover.update(fieldsOf(project, ground), extent);
    const Image texture = cover.over(project.room ? project.room->colour : project.terrain.colour);

    constexpr int mostSquares = 512;
    const glm::ivec2 squares =
        glm::clamp(glm::ivec2(glm::round(extent.size() / dynamic_cast<const HeightField&>(*ground).spacingIn(extent))),
                   1, mostSquares);
    Surface surface{.material = gltf.material({.name = "Ground", .texture = &texture}),
                    .indices = gridIndices(squares)};
    for (int z = 0; z <= squares.y; ++z) {
        for (int x = 0; x <= squares.x; ++x) {
            const glm::vec2 point =
                glm::mix(extent.min, extent.max, surface.uvs.emplace_back(glm::vec2(x, z) / glm::vec2(squares)));
            surface.positions.push_back(ground->pointAt(point));
            surface.normals.push_back(ground->normalAt(point));
        }
    }
    gltf.addNode("Ground", gltf.addMesh("Ground", {&surface, 1}));
}

std::string rootsAsCsv(const Project& project, const GroundPointer& ground, const std::stop_token& stop) {
    constexpr std::uint64_t bytesPerRow = 48;
    const std::vector<GrassField> fields = fieldsOf(project, ground);
    std::uint64_t rows = 0;
    for (const GrassField& field : fields)
        rows += field.census().count;
    enforceExportLimits(0, rows * bytesPerRow, lessGrass);

    const auto unit = static_cast<float>(project.unitsPerMetre());
    std::string csv = "layer,x,y,z,height\n";
    for (const GrassField& field : fields) {
        field.forEachPatch([&, name = csvText(field.layer().name)](TileIndex /*tile*/, const std::vector<Root>& roots) {
            throwIfStopped(stop);
            for (const Root& root : roots)
                fmt::format_to(std::back_inserter(csv), "{},{},{},{},{:.4g}\n", name, root.position.x * unit,
                               root.position.y * unit, root.position.z * unit,
                               Tuft(field, root, std::nullopt).height * unit);
        });
    }
    return csv;
}

} // namespace sward
