#include "core/export/exporter.h"

#include "core/base/text.h"
#include "core/export/common/formats.h"
#include "core/export/kits/kit.h"
#include "core/scene/plant_file_builder.h"
#include "core/scene/plant_spec_builder.h"

#include <fmt/format.h>

#include <set>

namespace sward {
namespace {

ExportSummary commitExport(ExportJob& job) {
    job.files.commit();
    ExportSummary& summary = job.summary;
    summary.bytes = job.files.bytes();
    summary.files = job.files.count();
    summary.fileWarnings = job.files.warnings();
    std::ranges::for_each(summary.warnings, job.options.reporter.warning);
    std::ranges::for_each(summary.fileWarnings, job.options.reporter.warning);
    return summary;
}

Error overBudgetError(const ExportJob& job) {
    const bool hasLevel = job.preset.ground && job.project.terrain.meshAsset && !job.preset.isGrassOnly();
    return Error(fmt::format("even at the lowest LOD the export takes {}, and the budget of {} allows {}; raise "
                             "--budget, or set it to 0 for no limit{}",
                             formatBytes(job.files.bytes()),
                             formatCount(static_cast<std::uint64_t>(job.preset.budget), "triangle"),
                             formatBytes(static_cast<std::uint64_t>(job.maxBytes())),
                             hasLevel ? "; the level is never simplified, but --no-ground leaves it out" : ""));
}

/// A growing plant has more triangles than its estimate, by less than this factor. A larger excess is from what is
/// never simplified, such as a level.
constexpr double maxEstimateError = 1.5;

/// The triangles of a scene's mesh file, as a multiple of its budget.
double triangleExcessOf(const ExportJob& job) {
    return job.preset.isMesh() && std::isfinite(job.maxBytes())
               ? static_cast<double>(job.summary.triangles) / job.preset.budget
               : 0;
}

/// A kit has one scene, so its variants stand side by side. The first has the plant's seed, and the rest the next ones.
void plantVariantsInRow(Project& project, ExportOptions& options) {
    const Plant first = project.plants[0];
    const Result<> planted = catchErrors([&] {
        PlantModel model = createPlantModelOrThrow({first, project}, options.growth);
        const Bounds bounds = orThrow(model.buildStaticMesh(model.timeline().end())).bounds;
        const double spacing = bounds.empty() ? 1 : 1.1 * first.scale * (bounds.max.x - bounds.min.x);
        project.plants.assign(static_cast<std::size_t>(options.preset.variants), first);
        for (int index = 0; Plant & plant : project.plants) {
            plant.seed =
                static_cast<std::int64_t>((model.builder().seed() + static_cast<std::uint64_t>(index)) % INT64_MAX);
            plant.position.x += spacing * index;
            plant.id = ++index;
        }
    });
    if (!planted)
        throw Error(options.locateError(planted.error(), project.species[0]));
    options.growth.seed.reset();
}

/// The species alone, with the seed, hand edits, cuts and events of `plant`.
Project isolateWithEdits(const Project& project, const Plant& plant) {
    Project isolated = isolateSpecies(project, plant.species);
    isolated.plants[0].seed = plant.seed;
    isolated.plants[0].edits = plant.edits;
    isolated.plants[0].cuts = plant.cuts;
    isolated.plants[0].events = plant.events;
    return isolated;
}

void exportPlantFile(ExportJob& job) {
    const Species& species = job.project.species[0];
    job.runForSpecies(species, [&] {
        job.files.add(job.path,
                      runtime::encodePlantFile(buildPlantFile(job.project.plants[0], job.project, job.options.growth)));
    });
}

Result<ExportSummary> runExport(Project project, const std::filesystem::path& path, ExportOptions options,
                                FileSet::Mode mode) {
    using enum ExportFormat;
    static const std::map<ExportFormat, void (*)(ExportJob&)> exporters{
        {Glb, exportMeshes},  {Gltf, exportMeshes},         {Obj, exportMeshes},  {Crop, exportCrop},
        {Godot, exportGodot}, {GameMaker, exportGameMaker}, {Unity, exportUnity}, {Unreal, exportUnreal},
        {Maps, exportMaps},   {Three, exportThree},         {Roots, exportRoots}, {Runtime, exportPlantFile}};
    // A name taken from a file name may not be valid UTF-8.
    for (Species& species : project.species)
        species.name = toValidUtf8(species.name);
    return catchErrors([&] {
        if (options.preset.isSinglePlant() && options.preset.format > Runtime && options.preset.variants > 1)
            plantVariantsInRow(project, options);
        // Sizes are only estimates until the files are built, so measure the result and retry if it is too large.
        constexpr int maxRuns = 4;
        ExportBudget scale{1, 1};
        double lastExcess = maxEstimateError;
        for (int run = 1;; ++run) {
            FileSet files(options.inputs, mode);
            if (!files.isDryRun())
                orThrow(files.inputs().checkOutput(path));
            ExportJob job(project, path, options, files, scale);
            exporters.at(options.preset.format)(job);
            throwIfStopped(job.stop());
            const double fitRatio = job.maxBytes() / static_cast<double>(files.bytes());
            if (fitRatio >= 1) {
                const double excess = triangleExcessOf(job);
                if (excess <= 1 || excess >= lastExcess || run == maxRuns)
                    return commitExport(job);
                scale.triangles *= 0.97 / excess;
                lastExcess = excess;
                continue;
            }
            if (run == maxRuns)
                throw overBudgetError(job);
            // The first retry also limits textures and maps, which may be enough. Some bytes never shrink, so later
            // retries reduce more.
            scale.bytes *= run == 1   ? std::max(0.85 * fitRatio, 0.5)
                           : run == 2 ? 0.7 * fitRatio * fitRatio
                                      : 0.1 * fitRatio;
        }
    });
}

} // namespace

Result<ExportSummary> exportProject(const Project& project, const std::filesystem::path& path,
                                    const ExportOptions& options) {
    return runExport(project, path, options, FileSet::Write);
}

Result<ExportSummary> estimateExport(const Project& project, const ExportOptions& options) {
    return runExport(project, "estimate", options, FileSet::DryRun);
}

bool holdsKit(const std::filesystem::path& folder, const ExportPreset& preset) {
    std::error_code missing;
    return is_regular_file(Kit::manifestIn(folder, preset), missing);
}

Project isolateGrass(Project project) {
    if (!project.whole)
        project.whole = std::make_shared<const Project>(project);
    project.plants.clear();
    project.scatter.clear();
    std::set<int> needed;
    for (const GrassLayer& layer : project.grass) {
        if (const Species* scattered = project.findSpecies(layer.species)) {
            needed.insert(scattered->id);
            for (const Stage& stage : scattered->stages.nodes)
                needed.insert(stage.species);
        }
    }
    std::erase_if(project.species, [&](const Species& species) { return !needed.contains(species.id); });
    return project;
}

Plant plantOfPreset(const Project& project, const ExportPreset& preset) {
    auto found = std::ranges::find_if(project.plants, [&](const Plant& plant) {
        return plant.species == preset.species && plant.id == preset.plant;
    });
    if (found == project.plants.end())
        found = std::ranges::find(project.plants, preset.species, &Plant::species);
    return found == project.plants.end() ? Plant{.species = preset.species} : *found;
}

Project isolatePlant(const Project& project, const Plant& plant) {
    Project isolated = isolateWithEdits(project, plant);
    isolated.plants[0].scale = plant.scale;
    isolated.plants[0].maturity = plant.maturity;
    isolated.surroundings = std::make_shared<const Project>(surroundingsOf(plant, project));
    return isolated;
}

Project isolatePlantOfPreset(const Project& project, const ExportPreset& preset) {
    const Plant plant = plantOfPreset(project, preset);
    return preset.plant != 0 && preset.plant == plant.id ? isolatePlant(project, plant)
                                                         : isolateWithEdits(project, plant.withoutKeptRun());
}

Project isolateSpecies(const Project& project, int species) {
    // Camera keyframes refer to plant positions in the full scene.
    Shot shot = project.shot;
    shot.keys.clear();
    Project isolated{.season = project.season,
                     .wind = project.wind,
                     .sky = project.sky,
                     .post = project.post,
                     .species = {*project.findSpecies(species)},
                     .plants = {{.species = species, .id = 1}},
                     .shot = shot,
                     .folder = project.folder};
    for (Stage& stage : isolated.species[0].stages.nodes)
        stage.offset = {0, 0};
    // A plant follows only its own species' changes, not those of the species that it changes into.
    for (const Stage& stage : project.findSpecies(species)->stages.nodes)
        if (const Species* other = project.findSpecies(stage.species); other && !isolated.findSpecies(other->id))
            isolated.species.push_back(*other);
    return isolated;
}

} // namespace sward
