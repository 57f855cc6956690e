#include "core/export/game/game_plants.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/export/common/atlas.h"
#include "core/export/common/plant_export.h"
#include "core/export/common/plant_instances.h"
#include "core/scene/plant_spec_builder.h"
#include "core/scene/scatter_instance.h"
#include "core/scene/scene.h"
#include "core/system/process_memory.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

namespace sward {

namespace {

/// Compressed sizes in a kit.
constexpr double bytesPerImpostorTexel = 1.3;
constexpr double bytesPerScatterInstance = 20;
constexpr int maxImpostorSide = 96;

/// The models that a kit needs, each listed once. A model without a position grows.
class ModelList {
public:
    struct Request {
        const Species* species;
        VariantKey variant;
        std::optional<double> position;
    };

    explicit ModelList(const ExportJob& job)
        : job_(job), variants_(PlantSpecBuilder().build(job.project, job.options.growth)) {}

    const VariantTable& variants() const { return variants_; }
    const std::vector<Request>& requests() const { return requests_; }

    const GrowthTimeline& timelineOf(const VariantKey& variant) {
        std::shared_ptr<const GrowthTimeline>& timeline = timelines_[variant];
        throwIfStopped(job_.stop());
        if (!timeline)
            job_.runForSpecies(*job_.project.findSpecies(variant.species), [&] {
                timeline =
                    createPlantModelOrThrow(variants_.specs().at(variant), job_.options.growth, AssetLoading::Skip)
                        .sharedTimeline();
            });
        return *timeline;
    }

    std::size_t indexOf(const VariantKey& variant, std::optional<double> position) {
        const auto [entry, isNew] = indices_.try_emplace({variant, position}, requests_.size());
        if (isNew)
            requests_.push_back({job_.project.findSpecies(variant.species), variant, position});
        return entry->second;
    }

    /// Runs `work` with the plant model of each static request, in parallel.
    void forEachStill(const std::function<void(std::size_t, PlantModel&)>& work) const {
        std::vector<std::vector<std::size_t>> byVariant;
        for (const VariantKey* last = nullptr; const auto& [key, index] : indices_) {
            if (!last || *last != key.first)
                byVariant.emplace_back();
            last = &key.first;
            if (key.second)
                byVariant.back().push_back(index);
        }
        std::erase(byVariant, std::vector<std::size_t>());
        parallelFor(byVariant.size(), [&](std::size_t group) {
            const Request& first = requests_[byVariant[group][0]];
            job_.runForSpecies(*first.species, [&] {
                PlantModel model = createPlantModelOrThrow(variants_.specs().at(first.variant), job_.options.growth);
                for (const std::size_t index : byVariant[group])
                    work(index, model);
            });
        });
    }

private:
    const ExportJob& job_;
    VariantTable variants_;
    std::map<VariantKey, std::shared_ptr<const GrowthTimeline>> timelines_;
    std::map<std::pair<VariantKey, std::optional<double>>, std::size_t> indices_;
    std::vector<Request> requests_;
};

void addPlaced(GamePlants& plants, const ExportJob& job, ModelList& list) {
    const ExclusionMask paths(job.project.paths);
    std::map<int, std::pair<int, std::size_t>> lowestIds;
    for (std::size_t index = 0; index < job.project.plants.size(); ++index) {
        const Plant& plant = job.project.plants[index];
        if (paths.hides(plant))
            continue;
        const VariantKey& variant = list.variants().variantOf(index);
        const GrowthTimeline& timeline = list.timelineOf(variant);
        const double position = job.sceneTime().positionOf(plant, timeline);
        const ExportNode node = placePlant(job, plant, timeline);
        const double maturity = job.options.age
                                    ? std::min(timeline.timeAtPosition(position) / timeline.schedule().duration(), 1.0)
                                    : plant.maturity;
        plants.placed.push_back(
            {node.name, list.indexOf(variant, job.preset.isAnimated() ? std::nullopt : std::optional(position)),
             node.transform, plant.rotation, plant.start, plant.rate, maturity,
             plantTilt(plant, *job.ground) != identityRotation});
        auto& lowest = lowestIds.try_emplace(plant.species, plant.id, index).first->second;
        lowest = std::min(lowest, {plant.id, index});
    }
    // Without animation, growth is included only where it is the point: a lone plant, or stages that a game can steer.
    for (const auto& [species, lowest] : lowestIds) {
        const auto forks = [](const Stage& stage) { return stage.next.size() > 1; };
        if (job.preset.isAnimated() || job.project.plants.size() == 1 ||
            std::ranges::any_of(job.project.findSpecies(species)->stages.nodes, forks))
            plants.liveModels[species] = list.indexOf(list.variants().variantOf(lowest.second), std::nullopt);
    }
}

/// Each instance's `scale` is left as its height. Ages are quantised, so that instances share a few models.
GameScatter scatterLayer(ExportJob& job, const GrassField& full, double bytes, ModelList& list) {
    GrassLayer layer = full.layer();
    const std::uint64_t count = full.computeStats().count;
    const double kept = std::min(1.0, bytes / bytesPerScatterInstance / static_cast<double>(count + 1));
    enforceExportLimits(
        0, static_cast<std::uint64_t>(kept * static_cast<double>(count)) * 10 * sizeof(GameScatter::Instance),
        "lower the density, or export a smaller area");
    if (kept < 1)
        job.warn(fmt::format("To fit the budget, '{}' has {:.2g}% of its {}.", layer.name, 100 * kept,
                             formatCount(count, "plant")));
    layer.density *= kept;
    const GrassField field = full.withDensity(layer.density);
    const std::vector<VariantKey> variants = VariantTable::layerVariants(*job.project.findSpecies(layer.species));
    GameScatter scatter{layer.name, job.preset.isAnimated() ? layer.seconds * (1 - layer.stagger) : 0};
    // As the viewport thins them, at a focal length of 900 pixels.
    const double drawDistance = std::min(360 * layer.height, 400.0);
    const double thinningStart = 100 / std::sqrt(layer.density + 1e-6);
    field.forEachTileRoots([&](TileIndex /*tile*/, const std::vector<GrassRoot>& roots) {
        throwIfStopped(job.stop());
        for (const GrassRoot& root : roots) {
            if (field.rootsAtVertices() && sample32(root.key, 25) >= kept)
                continue;
            const ScatterInstance plant(layer, root, variants.size());
            const VariantKey& variant = variants[plant.variant];
            const float fraction = growthFraction(layer, root.key, field.siteAt(root.point()), job.seconds());
            const VariantMeshes adult{.lastPosition = list.timelineOf(variant).end()};
            const double position = std::round(adult.positionOfFraction(std::round(fraction * 4) / 4));
            scatter.instances[list.indexOf(variant, scatter.seconds > 0 ? std::nullopt : std::optional(position))]
                .push_back({root.position, plant.rotation, plant.height,
                            static_cast<float>(
                                std::min(drawDistance, thinningStart / std::sqrt(sample32(root.key, 22) + 1e-6))),
                            static_cast<float>(layer.start + layer.seconds * layer.stagger * sample32(root.key, 23)),
                            fraction});
        }
    });
    return scatter;
}

double kitBytesOf(const ExportJob& job, const PlantMesh& mesh) {
    const bool isCompressed = job.preset.format == ExportFormat::Godot || job.preset.format == ExportFormat::Three;
    return static_cast<double>(estimateExportBytes(mesh)) * (isCompressed ? 0.25 : 1);
}

double impostorBytesOf(const PlantMesh& mesh, int side) {
    const double texels = side * OctahedralImpostor::views;
    return mesh.bounds.radius() > 1 && mesh.triangles() > 100 ? bytesPerImpostorTexel * texels * texels : 0;
}

/// Returns the number of LODs that were dropped to fit `bytes`.
std::size_t buildStill(GameModel& built, const ExportJob& job, PlantModel& model, double position, double bytes) {
    const PlantMesh mesh = orThrow(model.buildMeshAt(position));
    const float progress = Age(position).progress;
    const std::vector<PlantMesh> chain = buildLodChain(mesh, model.builder(mesh.speciesIndex).organLibrary());
    int side = maxImpostorSide;
    while (side > 16 && impostorBytesOf(mesh, side) > bytes / 3)
        side -= 16;
    std::size_t first = 0;
    // The coarser LODs add about seven tenths.
    while (first + 1 < chain.size() && 1.7 * kitBytesOf(job, chain[first]) + impostorBytesOf(mesh, side) > bytes)
        ++first;
    for (const PlantMesh& lod : std::span(chain).subspan(first))
        if (ExportMesh still = toStillMesh(job.project.findSpecies(built.species)->name, lod, progress);
            !still.primitives.empty())
            built.lods.push_back(std::move(still));
    built.bounds = built.lods.empty() ? Bounds() : built.lods[0].bounds();
    built.trunk = fitTrunk(mesh, static_cast<std::size_t>(std::lround(mesh.keyframeAt(progress))));
    if (!built.lods.empty() && impostorBytesOf(mesh, side) > 0) {
        // Finer meshes would only take longer to give the same few texels.
        const auto source = std::find_if(chain.begin(), chain.end() - 1, [&](const PlantMesh& lod) {
            return std::cmp_less(lod.triangles(), 160 * side);
        });
        built.impostor.emplace(*source, mesh.keyframeAt(progress), side);
    }
    return first;
}

std::size_t buildGrowing(GameModel& built, ExportJob& job, const PlantSpec& spec, double bytes,
                         const ProgressReporter& reporter) {
    const Species& species = *job.project.findSpecies(built.species);
    GrowthStates growth(job, species, spec, bytes, reporter);
    built.keyframes = packKeyframes(growth.clips, species.name, built.lods);
    std::erase_if(built.lods, [](const ExportMesh& lod) { return lod.primitives.empty(); });
    built.states = std::move(growth.states);
    for (const KeyframeClip& clip : growth.clips)
        built.bounds.add(clip[0].bounds);
    for (const GrowthState& state : built.states)
        built.trunk = glm::max(built.trunk, state.trunk);
    return static_cast<std::size_t>(growth.firstLod);
}

/// Returns, for each model, the adult height that scatter layers scale by.
std::vector<float> buildModels(std::vector<GameModel>& models, ExportJob& job, ModelList& list, double bytes) {
    const std::vector<ModelList::Request>& requests = list.requests();
    const auto growing = static_cast<double>(
        std::ranges::count_if(requests, [](const ModelList::Request& request) { return !request.position; }));
    const double growthBytes = growing == 0 ? 0 : bytes * (growing < static_cast<double>(requests.size()) ? 0.4 : 1);
    const double stillBytes = growing == 0 ? bytes : 0.6 * bytes;
    std::vector<double> demands(requests.size());
    if (std::isfinite(bytes))
        list.forEachStill([&](std::size_t index, PlantModel& model) {
            const PlantMesh mesh = orThrow(model.buildStaticMesh(std::ceil(*requests[index].position)));
            demands[index] = (1.7 * kitBytesOf(job, mesh) + 3 * impostorBytesOf(mesh, maxImpostorSide)) / stillBytes;
        });
    const std::vector<double> grants = allocateFairShares(demands);

    models.resize(requests.size());
    std::vector<std::size_t> dropped(requests.size());
    std::vector<float> adultHeights(requests.size());
    std::mutex mutex;
    std::size_t done = 0;
    std::uint64_t total = 0;
    const auto finish = [&](std::size_t index) {
        models[index].isRigid = requests[index].species->rigid;
        const std::lock_guard lock(mutex);
        job.reportProgress(++done, requests.size(), "Growing " + requests[index].species->name);
        for (const ExportMesh& lod : models[index].lods)
            total += lod.bytes();
        total += models[index].keyframes ? std::span(models[index].keyframes->texels.values).size_bytes() : 0;
        if (total > processMemory().limit.load() && requests.size() > 1)
            throw Error(memoryBudgetMessage(fmt::format("the {} meshes of the kit", withCommas(requests.size())),
                                            "set a lower triangle budget"));
    };
    const auto heightOf = [](const Bounds& bounds) { return std::max(bounds.max.y, 0.1F * bounds.radius() + 1e-9F); };
    list.forEachStill([&](std::size_t index, PlantModel& model) {
        const auto& [species, variant, position] = requests[index];
        models[index] = {stillName(*species, variant, model.timeline(), *position), species->id};
        dropped[index] = buildStill(models[index], job, model, *position,
                                    grants[index] < demands[index] ? grants[index] * stillBytes : ExportBudget().bytes);
        if (std::ranges::count(job.project.grass, species->id, &GrassLayer::species) > 0)
            adultHeights[index] = heightOf(orThrow(model.buildStaticMesh(model.timeline().end())).bounds);
        finish(index);
    });
    for (std::size_t index = 0; index < requests.size(); ++index) {
        const ModelList::Request& request = requests[index];
        if (request.position)
            continue;
        models[index] = {variantName(*request.species, request.variant), request.species->id};
        job.runForSpecies(*request.species, [&] {
            dropped[index] = buildGrowing(models[index], job, list.variants().specs().at(request.variant),
                                          growthBytes / growing, job.subReporter(done, requests.size()));
        });
        adultHeights[index] = heightOf(models[index].bounds);
        finish(index);
    }
    for (std::size_t index = 0; index < requests.size(); ++index)
        if (dropped[index] > 0)
            job.warn(fmt::format("To {} '{}' start at a lower LOD.",
                                 requests[index].position ? "fit the budget, meshes of"
                                                          : "keep their keyframes small, growing plants of",
                                 requests[index].species->name));
    return adultHeights;
}

/// A LOD starts where its triangles are about 4 pixels across, in an image 1080 pixels high with a view of 55 degrees.
/// One with very few triangles has lost whole flowers or boughs, so it starts later.
void setLodDistances(GameModel& model) {
    const auto diameterFor = [](const ExportMesh& lod) {
        const auto triangles = static_cast<float>(lod.triangles());
        return std::min(6 * std::sqrt(triangles), 0.2F * triangles);
    };
    const float focalDiameter = 2 * model.bounds.radius() * 1040;
    for (std::size_t lod = 0; lod < model.lods.size(); ++lod) {
        model.lods[lod].name = fmt::format("{}_LOD{}", model.name, lod);
        const float pixels = lod + 1 < model.lods.size() ? diameterFor(model.lods[lod + 1])
                             : model.impostor ? 1.5F * static_cast<float>(model.impostor->texture.colours.width) /
                                                    OctahedralImpostor::views
                                              : 0;
        model.lodDistances.push_back(std::max(focalDiameter / pixels, lod > 0 ? 1.3F * model.lodDistances.back() : 0));
    }
}

/// The most triangles drawn around any of a sample of the plants.
double countTrianglesInView(const GamePlants& plants, float lodBias) {
    struct Sample {
        const GameModel* model;
        glm::vec3 position;
        float scale;
        float cullDistance;
        double weight;
    };
    std::vector<Sample> samples;
    const auto addSamples = [&](const auto& instances, std::size_t count, const auto& sampleOf) {
        for (std::size_t index = 0, stride = instances.size() / count + 1; index < instances.size(); index += stride)
            samples.emplace_back(sampleOf(instances[index])).weight =
                static_cast<double>(std::min(stride, instances.size() - index));
    };
    addSamples(plants.placed, 2000, [&](const GamePlant& plant) {
        return Sample{&plants.models[plant.model], plant.transform.position, plant.transform.scale.x,
                      std::numeric_limits<float>::max(), 0};
    });
    for (const GameScatter& scatter : plants.scatters)
        for (const auto& [model, instances] : scatter.instances)
            addSamples(instances, 500, [&, index = model](const GameScatter::Instance& each) {
                return Sample{&plants.models[index], each.position, each.scale, each.cullDistance, 0};
            });
    double worst = 0;
    for (std::size_t viewpoint = 0; viewpoint < samples.size(); viewpoint += samples.size() / 100 + 1) {
        double sum = 0;
        for (const Sample& sample : samples) {
            const float distance = glm::distance(sample.position, samples[viewpoint].position);
            const std::vector<float>& ends = sample.model->lodDistances;
            const auto lod = static_cast<std::size_t>(
                std::ranges::upper_bound(ends, distance / sample.scale / lodBias) - ends.begin());
            if (distance < sample.cullDistance)
                sum +=
                    sample.weight * (lod < ends.size() ? static_cast<double>(sample.model->lods[lod].triangles()) : 6);
        }
        worst = std::max(worst, sum);
    }
    return worst;
}

/// Drops the plants that have no geometry at their age, and their models.
void removeEmptyModels(GamePlants& plants) {
    std::vector<std::size_t> renumbered;
    for (std::size_t next = 0; const GameModel& model : plants.models)
        renumbered.push_back(model.lods.empty() ? next : next++);
    const auto isEmpty = [&](std::size_t model) { return plants.models[model].lods.empty(); };
    std::erase_if(plants.placed, [&](const GamePlant& plant) { return isEmpty(plant.model); });
    std::erase_if(plants.liveModels, [&](const auto& entry) { return isEmpty(entry.second); });
    for (GamePlant& plant : plants.placed)
        plant.model = renumbered[plant.model];
    for (auto& [species, model] : plants.liveModels)
        model = renumbered[model];
    for (GameScatter& scatter : plants.scatters)
        for (auto& [model, instances] : std::exchange(scatter.instances, {}))
            if (!isEmpty(model))
                scatter.instances[renumbered[model]] = std::move(instances);
    std::erase_if(plants.scatters, [](const GameScatter& scatter) { return scatter.instances.empty(); });
    std::erase_if(plants.models, [](const GameModel& model) { return model.lods.empty(); });
}

void shareMaterialsAndSummarise(std::vector<GameModel>& models, ExportJob& job, const Species& species) {
    std::vector<ExportMesh*> meshes;
    const GameModel* largest = nullptr;
    for (GameModel& model : models) {
        if (model.species != species.id)
            continue;
        for (ExportMesh& lod : model.lods)
            meshes.push_back(&lod);
        const auto rank = [&](const GameModel& each) {
            return std::pair(each.keyframes.has_value() == job.preset.isAnimated(), each.lods[0].triangles());
        };
        largest = !largest || rank(model) > rank(*largest) ? &model : largest;
    }
    if (!largest)
        return;
    applyAtlas(meshes, species.name);
    for (std::size_t lod = 0; lod < largest->lods.size(); ++lod)
        job.summariseLod(species.name, fmt::format("LOD{}", lod),
                         std::array{ExportMeshPointer(ExportMeshPointer(), &largest->lods[lod])});
    if (largest->impostor)
        job.summary.lods.push_back({species.name, "Impostor", 6, 1, 1, 8 * bytesPerVertex});
}

} // namespace

GamePlants::GamePlants(ExportJob& job, const ExportBudget& budget, bool withScatters) {
    ModelList list(job);
    checkVariantCount(job.project, list.variants(), budget);
    addPlaced(*this, job, list);
    std::vector<GrassField> fields = buildGrassFields(job.project, job.inputs);
    std::erase_if(fields, [&](const GrassField& field) {
        return !withScatters || !job.project.findSpecies(field.layer().species);
    });
    for (const GrassField& field : fields)
        scatters.push_back(scatterLayer(job, field, budget.bytes / 4 / static_cast<double>(fields.size()), list));

    const std::vector<float> adultHeights = buildModels(models, job, list, budget.bytes * (fields.empty() ? 1 : 0.75));
    for (GameScatter& scatter : scatters)
        for (auto& [model, instances] : scatter.instances)
            for (GameScatter::Instance& instance : instances)
                instance.scale /= adultHeights[model];
    removeEmptyModels(*this);
    std::ranges::for_each(models, setLodDistances);
    for (const Species& species : job.project.species)
        shareMaterialsAndSummarise(models, job, species);

    float lodBias = 1;
    while ((trianglesInView = countTrianglesInView(*this, lodBias)) > budget.triangles && lodBias > 0.03F)
        lodBias *= 0.84F;
    for (GameModel& model : models)
        for (float& distance : model.lodDistances)
            distance *= lodBias;
    // The last LODs may still be too many.
    for (int round = 0; round < 20 && trianglesInView > budget.triangles && !scatters.empty(); ++round) {
        for (GameScatter& scatter : scatters)
            for (auto& [model, instances] : scatter.instances)
                for (GameScatter::Instance& instance : instances)
                    instance.cullDistance *= 0.84F;
        trianglesInView = countTrianglesInView(*this, 1);
        job.warn("To fit the budget, scattered plants are drawn to a shorter distance.");
    }
}

} // namespace sward
