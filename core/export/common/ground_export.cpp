#include "core/export/common/scene_parts.h"
#include "core/grass/ground_cover.h"
#include "core/mask/splat_map.h"
#include "core/terrain/colliders.h"
#include "core/terrain/height_field.h"
#include "core/terrain/mesh_ground.h"
#include "core/terrain/water_mesh.h"

namespace sward {
namespace {

ExportNode nodeOf(const std::string& name, ExportPrimitive primitive) {
    ExportMesh mesh{name};
    mesh.primitives.push_back(std::move(primitive));
    return {name, std::make_shared<const ExportMesh>(std::move(mesh))};
}

ExportNode buildObjectNode(const MeshAsset::Object& object) {
    ExportPrimitive primitive{.material = {.name = "Level", .roughness = 0.85F, .twoSided = true},
                              .indices = object.indices};
    primitive.vertices.reserve(object.positions.size());
    for (std::size_t index = 0; index < object.positions.size(); ++index)
        primitive.vertices.push_back({object.positions[index], object.normals[index], object.colours[index]});
    return nodeOf(object.name, std::move(primitive));
}

ExportNode buildTerrainNode(const ExportJob& job, const HeightField& field) {
    const Rectangle extent = field.extent();
    const glm::ivec2 quads = terrainQuadsOf(job, field);
    ExportPrimitive primitive{
        .material = {.name = "Ground",
                     .texture = std::make_shared<const TextureSet>(TextureSet{bakeGroundTexture(job)}),
                     .roughness = 1},
        .indices = gridIndices(quads)};
    for (int z = 0; z <= quads.y; ++z) {
        for (int x = 0; x <= quads.x; ++x) {
            const glm::vec2 uv = glm::vec2(x, z) / glm::vec2(quads);
            const glm::vec2 point = glm::mix(extent.min, extent.max, uv);
            primitive.vertices.push_back({.position = field.pointAt(point), .normal = field.normalAt(point), .uv = uv});
        }
    }
    return nodeOf("Ground", std::move(primitive));
}

} // namespace

glm::ivec2 terrainQuadsOf(const ExportJob& job, const HeightField& field) {
    const Rectangle extent = field.extent();
    // The terrain may use a twelfth of the budget.
    constexpr ExportBudget quadCost{2, 68};
    const auto maxQuads =
        static_cast<int>(std::clamp(std::sqrt(1 / (12 * job.meshBudget().ratioOf(quadCost))), 16.0, 512.0));
    const bool isFlat = field.bounds().min.y == field.bounds().max.y;
    return glm::clamp(glm::ivec2(glm::round(extent.size() / field.spacingIn(extent))), 1, isFlat ? 1 : maxQuads);
}

Image bakeGroundTexture(const ExportJob& job) {
    constexpr float grassShade = 0.6F;
    GroundCover cover;
    cover.update(buildGrassFields(job.project, job.inputs), job.ground->extent());
    SplatMap splat;
    splat.update(job.project, job.inputs);
    const glm::vec3 soil = (job.project.room ? job.project.room->colour : job.project.terrain.colour).linear();
    const auto snow = static_cast<float>(job.project.season.snowCover());
    const Rectangle extent = job.ground->extent();
    Image image = cover.image();
    forEachRow({{0, 0}, {image.width, image.height}}, [&](int y) {
        for (int x = 0; x < image.width; ++x) {
            const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / glm::vec2(image.width, image.height);
            glm::vec3 bare = splat.colourAt(uv, soil);
            if (const glm::vec2 point = extent.min + uv * extent.size();
                snow > 0 && job.ground->waterDepthAt(point) < 0)
                bare = glm::mix(bare, snowAlbedo, snowOn(job.ground->normalAt(point).y, snow));
            glm::u8vec4& texel = image.at(x, y);
            texel = texelOf(bare * (1 - static_cast<float>(texel.a) / 255) + linearOf(texel) * grassShade);
        }
    });
    return image;
}

ExportScene buildWaterScene(const ExportJob& job, const WaterShading& shade) {
    ExportScene scene;
    for (const WaterMesh& mesh : job.preset.ground ? buildWaterMeshes(*job.ground) : std::vector<WaterMesh>()) {
        ExportPrimitive primitive{.material = {.name = "Water", .roughness = 0.06F}, .indices = mesh.indices};
        for (const WaterVertex& vertex : mesh.vertices)
            primitive.vertices.push_back(
                {.position = vertex.position, .normal = axisY, .colour = shade(mesh.water, vertex), .uv = vertex.flow});
        scene.push_back(nodeOf(mesh.water.name, std::move(primitive)));
    }
    return scene;
}

ExportScene buildGroundScene(const ExportJob& job) {
    // It is opaque, so the shallows take the colour of wet soil.
    ExportScene scene = buildWaterScene(job, [&](const Water& water, const WaterVertex& vertex) {
        return glm::mix(water.colour.linear(), 0.5F * job.project.terrain.colour.linear(),
                        std::exp(-3 * std::max(vertex.depth, 0.0F) / static_cast<float>(water.clarity)));
    });
    std::ranges::move(buildLandScene(job), std::back_inserter(scene));
    return scene;
}

ExportScene buildLandScene(const ExportJob& job) {
    ExportScene scene;
    if (!job.preset.ground)
        return scene;
    for (const Obstacle& obstacle : job.project.obstacles)
        scene.push_back(buildObjectNode(buildObstacleMesh(obstacle, *job.ground)));
    if (const auto* level = dynamic_cast<const MeshGround*>(job.ground.get()))
        for (const auto& [role, object] : level->objects())
            scene.push_back(buildObjectNode(object));
    else
        scene.push_back(buildTerrainNode(job, dynamic_cast<const HeightField&>(*job.ground)));
    return scene;
}

} // namespace sward
