#include "core/export/common/scene_parts.h"

#include "core/export/common/atlas.h"

#include <algorithm>

namespace sward {

ExportBudget budgetAfter(const ExportBudget& whole, const ExportBudget& spent) {
    return {std::max(whole.triangles - spent.triangles, 0.1 * whole.triangles),
            std::max(whole.bytes - spent.bytes, 0.1 * whole.bytes)};
}

ExportBudget costOfGround(const ExportScene& ground) {
    ExportBudget cost{static_cast<double>(countTriangles(ground)), 0};
    for (const ExportNode& node : ground)
        cost.bytes += 0.7 * static_cast<double>(node.mesh->bytes());
    return cost;
}

SceneParts::SceneParts(ExportJob& job, GrassMode grassMode, double end) : ground(buildGroundScene(job)) {
    const ExportBudget whole = job.meshBudget();
    ExportBudget spent = costOfGround(ground);
    spent.bytes += bytesPerNode * static_cast<double>(job.project.plants.size());
    PlantExporter plantExporter(job);
    if (std::ranges::count(job.project.grass, false, &GrassLayer::hidden) > 0) {
        job.beginPhase(0.3 * end);
        plantExporter.fitToBudget(budgetAfter(whole, spent) * plantFraction);
        grassLayers = buildGrassInstances(
            job, std::isinf(whole.bytes) ? whole : budgetAfter(whole, spent + plantExporter.cost()), grassMode);
    }
    for (const GrassInstances& grass : grassLayers)
        spent = spent + grass.cost;
    job.beginPhase(end);
    plantExporter.fitToBudget(budgetAfter(whole, spent));
    plants = std::move(plantExporter).build();
    if (ground.empty() && plants.instances.empty() && grassLayers.empty())
        throwNothingToExport();

    for (const Species& species :
         job.preset.atlas&& job.preset.isGltf() ? std::span(job.project.species) : std::span<const Species>()) {
        std::vector<ExportMeshPointer*> meshes;
        for (PlantInstances::Mesh& mesh : plants.meshes) {
            if (mesh.species != species.id)
                continue;
            meshes.push_back(&mesh.still);
            for (MorphClip& clip : mesh.clips)
                meshes.push_back(&clip.mesh);
        }
        for (GrassInstances& grass : grassLayers)
            for (ExportMeshPointer& mesh :
                 grass.layer.species == species.id ? std::span(grass.meshes) : std::span<ExportMeshPointer>())
                meshes.push_back(&mesh);
        applyAtlas(meshes, species.name);
    }
}

} // namespace sward
