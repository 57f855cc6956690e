#include "core/export/game/game_scene.h"

#include "core/export/common/scene_parts.h"
#include "core/grass/ground_cover.h"
#include "core/mask/ground_atlas.h"
#include "core/scene/view.h"

#include <algorithm>

namespace sward {

namespace {

GamePlants buildPlantsOn(const ExportScene& ground, ExportJob& job, double end) {
    const bool hasGrass = std::ranges::any_of(
        job.project.grass, [](const GrassLayer& layer) { return !layer.hidden && layer.species == 0; });
    job.beginPhase(end);
    const ExportBudget budget = budgetAfter(job.meshBudget(), costOfGround(ground));
    // Grass costs triangles, but hardly any bytes.
    return {job, {budget.triangles * (hasGrass ? SceneParts::plantFraction : 1), budget.bytes}, true};
}

void addWater(GameScene& scene, const ExportJob& job) {
    const Water* last = nullptr;
    scene.water = buildWaterScene(job, [&](const Water& water, const WaterVertex& vertex) {
        if (std::exchange(last, &water) != &water) {
            const glm::vec3 colour = water.colour.linear();
            scene.waterUniforms.push_back({{"water_colour", {colour.r, colour.g, colour.b, water.clarity}}});
        }
        return glm::vec3(std::clamp(0.2F + 0.4F * vertex.depth / static_cast<float>(water.clarity), 0.0F, 1.0F));
    });
}

void addGroundMaterials(GameScene& scene, const ExportJob& job) {
    scene.groundUniforms = groundUniformsFor(scene.grass);
    SplatMap splat;
    splat.update(job.project, job.inputs);
    GroundCover cover;
    cover.update(buildGrassFields(job.project, job.inputs), job.ground->extent());
    scene.groundAlbedo =
        meanGroundAlbedo(splat.meanColour(job.project.terrain.colour.linear()), cover.mean(), job.project.season);
    if (splat.isBlank() || scene.ground.empty())
        return;
    scene.groundTextures = {{"ground_atlas", buildGroundAtlas(splat.materials())},
                            {"ground_splat", stackSplatImages(splat)}};
    scene.groundUniforms["ground_layer_count"] = splat.materials().size();
    for (const glm::vec4 row : groundLayerUniforms(splat.materials()))
        for (const float value : {row.x, row.y, row.z, row.w})
            scene.groundUniforms["ground_layers"].push_back(value);
}

} // namespace

GameScene::GameScene(ExportJob& job, double end)
    : ground(buildGameGround(job)), plants(buildPlantsOn(ground, job, 0.9 * end)) {
    job.beginPhase(end);
    double triangles = static_cast<double>(countTriangles(ground)) + plants.trianglesInView;
    grass = buildGameGrass(job, budgetAfter(job.meshBudget(), {triangles, 0}).triangles);
    addWater(*this, job);
    addGroundMaterials(*this, job);
    triangles += static_cast<double>(countTriangles(water));
    if (ground.empty() && plants.models.empty() && grass.empty())
        throwNothingToExport();
    for (const GameGrass& layer : grass)
        triangles += layer.trianglesInView;
    job.summary.triangles = static_cast<std::uint64_t>(triangles);
    if (triangles > job.meshBudget().triangles)
        job.warn(
            "The busiest view exceeds the budget, even at the shortest LOD distances; use fewer plants or less grass.");
}

Camera GameScene::camera(const ExportJob& job) const {
    Bounds bounds;
    for (const GamePlant& plant : plants.placed) {
        const Bounds& own = plants.models[plant.model].bounds;
        bounds.add({plant.transform.position + own.min * plant.transform.scale,
                    plant.transform.position + own.max * plant.transform.scale});
    }
    for (const GrassField& field : buildGrassFields(job.project, job.inputs))
        for (const glm::vec2 corner :
             field.extent().empty() ? std::vector<glm::vec2>() : std::vector{field.extent().min, field.extent().max})
            bounds.add(job.ground->pointAt(corner));
    return job.project.camera.value_or(frameCamera(bounds.empty() ? job.ground->bounds() : bounds, 16.0 / 9));
}

} // namespace sward
