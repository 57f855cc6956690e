#include "core/export/common/atlas.h"
#include "core/export/common/formats.h"
#include "core/export/common/plant_export.h"
#include "core/export/common/scene_parts.h"
#include "core/scene/plant_spec_builder.h"

#include <fmt/format.h>

namespace sward {
namespace {

constexpr int billboardTexels = 512;

void addSceneFile(ExportJob& job, const std::filesystem::path& path, ExportScene scene) {
    if (scene.empty())
        throwNothingToExport();
    job.summary.triangles += countTriangles(scene);
    if (job.preset.isGltf())
        addGltf(job, path, std::move(scene), {job.preset.format == ExportFormat::Glb, job.preset.compress});
    else
        addObj(job, path, scene);
}

/// Adds the LODs of one variant, all at the origin.
void addVariant(ExportScene& scene, ExportJob& job, const std::string& name, PlantModel& model,
                const ProgressReporter& reporter) {
    const ExportPreset& preset = job.preset;
    const std::string& species = job.project.species[0].name;
    const Plant& plant = job.project.plants[0];
    const double timelinePosition = job.sceneTime().positionOf(plant, model.timeline());
    for (int lod = 0; lod < preset.lods + (preset.impostor ? 1 : 0); ++lod) {
        reporter.progress(0, "Growing " + name);
        // Unity and Unreal group LODs by this suffix.
        const std::string lodName = preset.lods > 1 || preset.impostor ? fmt::format("{}_LOD{}", name, lod) : name;
        const std::size_t firstNode = scene.size();
        if (preset.isAnimated() && lod < preset.lods) {
            const std::vector<MorphClip> clips = bakeMorphClips(model, /*first=*/-1, timelinePosition,
                                                                {.name = lodName,
                                                                 .species = species,
                                                                 .lod = lod,
                                                                 .maxTargets = static_cast<std::size_t>(preset.keys),
                                                                 .split = preset.split,
                                                                 .reporter = reporter});
            std::vector<MorphTrack> tracks(clips.size());
            std::ranges::transform(clips, tracks.begin(), [&](const MorphClip& clip) {
                return buildMorphTrack(clip, model.timeline(), {plant.start, plant.rate, timelinePosition});
            });
            addGrowthNodes(scene, lodName, clips, tracks);
        } else if (const ExportMeshPointer mesh =
                       buildStaticExportMesh(lodName, species, model, timelinePosition,
                                             lod < preset.lods ? lod : billboardLod, billboardTexels)) {
            scene.push_back({lodName, mesh});
        }
        for (ExportNode& node : std::span(scene).subspan(firstNode)) {
            node.lod = lod;
            node.transform.scale = glm::vec3(static_cast<float>(plant.scale));
        }
    }
}

/// `firstVariant` is the number of nodes to summarise, if this is the first file.
void addVariantFile(ExportJob& job, const std::filesystem::path& path, ExportScene scene, std::size_t firstVariant) {
    const std::string& species = job.project.species[0].name;
    if (job.preset.atlas && job.preset.isGltf())
        applyAtlas(scene, species);
    std::map<int, std::vector<ExportMeshPointer>> byLod;
    for (const ExportNode& node : std::span(scene).first(job.summary.lods.empty() ? firstVariant : 0))
        byLod[node.lod].push_back(node.mesh);
    for (const auto& [lod, meshes] : byLod)
        job.summariseLod(species, lod < job.preset.lods ? fmt::format("LOD{}", lod) : "Impostor", meshes);
    addSceneFile(job, path, std::move(scene));
}

/// The first variant uses the plant's own seed, and the others the seeds after it.
void exportVariants(ExportJob& job) {
    const Species& species = job.project.species[0];
    PlantSpec spec = PlantSpecBuilder().build(job.project, job.options.growth).specOf(0);
    spec.maxSlope.reset();
    const auto count = static_cast<std::size_t>(job.preset.variants);
    GrowthOptions options = job.options.growth;
    ExportScene scene;
    std::uint64_t bytes = 0;
    std::size_t firstVariant = 0;
    job.beginPhase(0.85);
    for (std::size_t variant = 0; variant < count; ++variant) {
        const std::optional<std::filesystem::path> variantFile =
            expandNumberPattern(job.path, static_cast<std::int64_t>(variant) + 1);
        job.runForSpecies(species, [&] {
            PlantModel model = createPlantModelOrThrow(spec, options);
            options.seed = model.builder().seed() + 1;
            const std::size_t firstNode = scene.size();
            addVariant(scene, job, count > 1 ? fmt::format("{} {}", species.name, variant + 1) : species.name, model,
                       job.subReporter(variant, count));
            for (const ExportNode& node : std::span(scene).subspan(firstNode))
                bytes += node.mesh->bytes();
        });
        firstVariant = variant == 0 ? scene.size() : firstVariant;
        // Extrapolate from the first variant, to fail early.
        if (!variantFile && variant == 0)
            enforceExportLimits(countTriangles(scene) * count, bytes * count,
                                "export fewer variants, or put %d in the name to give each a file");
        if (variantFile)
            addVariantFile(job, *variantFile, std::exchange(scene, {}), firstVariant);
    }
    job.reportProgress(1, "Writing");
    if (!expandNumberPattern(job.path, 0))
        addVariantFile(job, job.path, std::move(scene), firstVariant);
}

ExportScene buildWholeScene(ExportJob& job) {
    const GrassMode mode = job.preset.instanced && job.preset.isGltf() ? GrassMode::Instanced : GrassMode::Merged;
    const SceneParts parts(job, mode, 0.8);
    for (const Species& species : job.project.species) {
        ExportMeshPointer largest;
        for (const PlantInstances::Mesh& mesh : parts.plants.meshes)
            if (mesh.species == species.id && mesh.still &&
                (!largest || mesh.still->triangles() > largest->triangles()))
                largest = mesh.still;
        if (largest)
            job.summariseLod(species.name, "LOD0", {&largest, 1});
    }
    job.releaseGround();
    ExportScene scene;
    for (const GrassInstances& grass : parts.grassLayers)
        std::ranges::move(buildGrassChunks(grass, mode), std::back_inserter(scene));
    std::ranges::move(parts.plants.buildScene(), std::back_inserter(scene));
    std::ranges::copy(parts.ground, std::back_inserter(scene));
    return scene;
}

} // namespace

void exportMeshes(ExportJob& job) {
    if (job.preset.isSinglePlant())
        return exportVariants(job);
    ExportScene scene = buildWholeScene(job);
    job.reportProgress(1, "Writing");
    addSceneFile(job, job.path, std::move(scene));
}

} // namespace sward
