#pragma once

#include "core/export/common/export_job.h"
#include "core/export/common/grass_instances.h"
#include "core/export/common/plant_instances.h"
#include "core/terrain/height_field.h"
#include "core/terrain/water_mesh.h"

namespace sward {

/// A scene fitted to a budget: the ground is taken in full, and plants and grass share the rest.
struct SceneParts {
    /// The plants' share. Each of the two also gets what the other leaves.
    static constexpr double plantFraction = 0.55;

    ExportScene ground;
    PlantInstances plants;
    std::vector<GrassInstances> grassLayers;

    /// Advances the job's progress to `end`. Throws if the scene is empty.
    SceneParts(ExportJob& job, GrassMode grassMode, double end);
};

/// Returns the obstacles, then the terrain mesh or the level's objects. Empty if the preset omits the ground.
ExportScene buildLandScene(const ExportJob& job);

using WaterShading = std::function<glm::vec3(const Water&, const WaterVertex&)>;
/// A node for each lake and river, with the flow as its UVs and with colours from `shade`.
ExportScene buildWaterScene(const ExportJob& job, const WaterShading& shade);

/// The water, then the land.
ExportScene buildGroundScene(const ExportJob& job);

/// The mean colours of the soil, its materials and the snow, tinted by the grass. Row 0 is at minimum z.
Image bakeGroundTexture(const ExportJob& job);

/// What is left for the next part of a scene. A tenth always remains, so that some plants and grass are exported.
ExportBudget budgetAfter(const ExportBudget& whole, const ExportBudget& spent);
ExportBudget costOfGround(const ExportScene& ground);

/// The quads along x and z of the terrain's mesh.
glm::ivec2 terrainQuadsOf(const ExportJob& job, const HeightField& field);

} // namespace sward
