#include "core/export/common/plant_instances.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/export/common/plant_budget.h"
#include "core/export/common/plant_export.h"
#include "core/mask/exclusion_mask.h"
#include "core/plant/mesh/simplifier.h"
#include "core/scene/plant_spec_builder.h"
#include "core/scene/scene.h"
#include "core/system/process_memory.h"

#include <fmt/format.h>

#include <atomic>
#include <mutex>

namespace sward {
namespace {

/// Samples the arc of each transplant that starts before the export ends.
TranslationTrack buildTransplantTrack(const ExportJob& job, const Plant& plant, const GrowthTimeline& timeline) {
    constexpr int samples = 24;
    const double end = job.sceneTime().growthTimeOf(plant, timeline);
    TranslationTrack track;
    for (const StageSchedule::Entry& entry : timeline.schedule().entries()) {
        if (entry.stage.kind != StageKind::Transplant || entry.start >= end)
            continue;
        const double first = std::max(entry.start, plant.localTime(0));
        const double last = std::min(entry.end(), end);
        for (int sample = 0; sample <= samples && first < last; ++sample) {
            const double time = std::lerp(first, last, static_cast<double>(sample) / samples);
            track[static_cast<float>(std::max(plant.sceneTime(time), 0.0))] =
                plantTransform(plant, *job.ground, timeline.schedule().transplantOffsetAt(time))[3];
        }
    }
    return track;
}

} // namespace

/// Groups the plants of one species by mesh, fits their LODs to a budget and builds the meshes.
class SpeciesExporter {
public:
    SpeciesExporter(ExportJob& job, const Species& species, const VariantTable& variants)
        : job_(job), species_(species), variants_(variants), isAnimated_(job.preset.isAnimated()) {
        const ExclusionMask paths(job.project.paths);
        std::map<VariantKey, std::vector<std::size_t>> byVariant;
        for (std::size_t index = 0; const Plant& plant : job.project.plants) {
            if (plant.species == species.id && !paths.hides(plant))
                byVariant[variants.variantOf(index)].push_back(index);
            ++index;
        }
        for (const auto& [variant, plants] : byVariant)
            addVariant(variant, plants);
        choice_.lods.resize(groups_.size());
    }

    const Species& species() const { return species_; }

    ExportBudget cost() { return totalCost(measureCosts(1), choice_); }

    ExportBudget useFullDetail() {
        choice_ = {std::vector<int>(groups_.size())};
        return cost();
    }

    ExportBudget fitToBudget(const ExportBudget& budget) {
        // A mesh within a step has parts of both its ends. Without headroom for those, the export would run twice.
        const bool isGrowing = isAnimated_ || std::ranges::any_of(groups_, [](const Group& group) {
                                   return group.position != std::ceil(group.position);
                               });
        const bool needsHeadroom = isGrowing && budget.ratioOf(useFullDetail()) > 1;
        choice_ = chooseLods(measureCosts(maxLod + 1), {budget.triangles * (needsHeadroom ? 0.9 : 1), budget.bytes},
                             !isAnimated_);
        return cost();
    }

    void warnOfLowerLods() {
        std::size_t simplified = 0;
        std::size_t cards = 0;
        for (std::size_t group = 0; group < groups_.size(); ++group)
            if (const int lod = choice_.lods[group]; lod > 0)
                (lod == billboardLod ? cards : simplified) += groups_[group].plants.size();
        if (simplified > 0)
            job_.warn(fmt::format("To fit the budget, '{}' has {} at a lower LOD.", species_.name,
                                  formatCount(simplified, "plant")));
        if (cards > 0)
            job_.warn(fmt::format("To fit the budget, '{}' has {} as billboard crosses.", species_.name,
                                  formatCount(cards, "plant")));
    }

    /// `bytes` is the running total over all species.
    void addTo(PlantInstances& result, std::atomic<std::uint64_t>& bytes, const ProgressReporter& reporter) {
        std::vector<PlantInstances::Mesh> meshes(groups_.size());
        std::mutex progressMutex;
        std::atomic<int> done = 0;
        const auto report = [&](double fraction, std::string_view activity) {
            const std::lock_guard lock(progressMutex);
            reporter.progress((done + fraction) / static_cast<double>(groups_.size()), activity);
        };
        forEachGroup(!isAnimated_, [&](std::size_t group, PlantModel& model) {
            report(0, "Growing " + species_.name);
            meshes[group] = buildMesh(group, model, {report, reporter.warning});
            const std::uint64_t total = bytes += meshes[group].bytes();
            enforceExportLimits(0, total, "set a lower triangle budget, or use fewer seeds and ages");
            if (total > processMemory().limit.load() && groups_.size() > 1)
                throw Error(
                    memoryBudgetMessage(fmt::format("the {} meshes of '{}'", withCommas(groups_.size()), species_.name),
                                        "set a lower triangle budget"));
            ++done;
        });
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            if (!meshes[group].still && meshes[group].clips.empty())
                continue;
            for (const std::size_t plant : groups_[group].plants)
                result.instances.push_back(
                    makeInstance(plant, result.meshes.size(), meshes[group], *groups_[group].timeline));
            result.meshes.push_back(std::move(meshes[group]));
        }
    }

private:
    /// The plants that share a mesh: one variant at one timeline position.
    struct Group {
        VariantKey variant;
        std::shared_ptr<const GrowthTimeline> timeline;
        double position;
        std::vector<std::size_t> plants;
    };

    /// If growth is animated, all plants of a variant share the clips of the one that grows furthest.
    void addVariant(const VariantKey& variant, std::span<const std::size_t> plants) {
        throwIfStopped(job_.stop());
        const std::shared_ptr<const GrowthTimeline> timeline =
            createPlantModelOrThrow(variants_.specs().at(variant), job_.options.growth, AssetLoading::Skip)
                .sharedTimeline();
        std::map<double, std::vector<std::size_t>> byPosition;
        for (const std::size_t plant : plants)
            byPosition[job_.sceneTime().positionOf(job_.project.plants[plant], *timeline)].push_back(plant);
        if (isAnimated_)
            byPosition = {{byPosition.rbegin()->first, {plants.begin(), plants.end()}}};
        firstGroups_.push_back(groups_.size());
        for (auto& [position, groupPlants] : byPosition)
            groups_.push_back({variant, timeline, position, std::move(groupPlants)});
    }

    /// Passes each group the model of its variant. Baking morph clips takes too much memory to run `inParallel`.
    void forEachGroup(bool inParallel, const std::function<void(std::size_t, PlantModel&)>& work) const {
        const auto growVariant = [&](std::size_t variantIndex) {
            const VariantKey& variant = groups_[firstGroups_[variantIndex]].variant;
            PlantModel model = createPlantModelOrThrow(variants_.specs().at(variant), job_.options.growth);
            for (std::size_t group = firstGroups_[variantIndex];
                 group < groups_.size() && groups_[group].variant == variant; ++group)
                work(group, model);
        };
        if (inParallel)
            parallelFor(firstGroups_.size(), growVariant);
        else
            for (std::size_t variantIndex = 0; variantIndex < firstGroups_.size(); ++variantIndex)
                growVariant(variantIndex);
    }

    ExportBudget estimateCost(const PlantMesh& lodMesh, double position) const {
        // A morph target adds about a third and an interval needs two or three, but animated exports get four times the
        // budget.
        const double factor = isAnimated_ ? (1.8 + 0.8 * std::max(position, 0.0)) / 4 : 1;
        return {static_cast<double>(lodMesh.triangles()), factor * static_cast<double>(estimateExportBytes(lodMesh))};
    }

    /// Returns the costs per group, for the first `lodCount` LODs.
    const std::vector<MeshCost>& measureCosts(int lodCount) {
        if (measuredLods_ >= lodCount)
            return costs_;
        costs_.resize(groups_.size());
        forEachGroup(true, [&](std::size_t index, PlantModel& model) {
            const Group& group = groups_[index];
            MeshCost& cost = costs_[index];
            cost.instances = group.plants.size();
            // All ages within a step use the cost at its end.
            const double end = std::ceil(group.position);
            if (index > 0 && groups_[index - 1].variant == group.variant &&
                std::ceil(groups_[index - 1].position) == end)
                cost.lods = costs_[index - 1].lods;
            if (std::ssize(cost.lods) >= lodCount)
                return;
            const PlantMesh full = orThrow(model.buildStaticMesh(end));
            MeshSimplifier simplifier(full, model.builder(full.speciesIndex).organLibrary());
            cost.lods = {estimateCost(full, group.position)};
            for (int lod = 1; lod < lodCount; ++lod)
                cost.lods.push_back(estimateCost(simplifier.build(lod), group.position));
        });
        measuredLods_ = lodCount;
        return costs_;
    }

    PlantInstances::Mesh buildMesh(std::size_t group, PlantModel& model, const ProgressReporter& reporter) const {
        const double position = groups_[group].position;
        const int lod = choice_.lods[group];
        const VariantKey& variant = groups_[group].variant;
        PlantInstances::Mesh mesh{isAnimated_ ? variantName(species_, variant)
                                              : stillName(species_, variant, model.timeline(), position),
                                  species_.id};
        if (isAnimated_) {
            mesh.clips = bakeMorphClips(model, -1, position,
                                        {mesh.name, species_.name, lod, static_cast<std::size_t>(job_.preset.keys),
                                         job_.preset.split, false, reporter});
        } else {
            mesh.still = buildStaticExportMesh(mesh.name, species_.name, model, position, lod, choice_.cardSide);
        }
        return mesh;
    }

    PlantInstances::Instance makeInstance(std::size_t index, std::size_t meshIndex, const PlantInstances::Mesh& mesh,
                                          const GrowthTimeline& timeline) const {
        const Plant& plant = job_.project.plants[index];
        const ExportNode node = placePlant(job_, plant, timeline);
        PlantInstances::Instance instance{node.name, index, meshIndex, node.transform};
        for (const MorphClip& clip : mesh.clips)
            instance.tracks.push_back(buildMorphTrack(
                clip, timeline, {plant.start, plant.rate, job_.sceneTime().positionOf(plant, timeline)}));
        if (isAnimated_)
            instance.translations = buildTransplantTrack(job_, plant, timeline);
        return instance;
    }

    ExportJob& job_;
    const Species& species_;
    const VariantTable& variants_;
    bool isAnimated_;
    std::vector<Group> groups_;            ///< Contiguous per variant.
    std::vector<std::size_t> firstGroups_; ///< Index of each variant's first group.
    std::vector<MeshCost> costs_;
    int measuredLods_ = 0;
    LodChoice choice_;
};

std::string variantName(const Species& species, const VariantKey& variant) {
    if (variant.plantId)
        return fmt::format("{} plant {}", species.name, *variant.plantId);
    std::string name =
        variant.seed == Plant::useRuleSeed ? species.name : fmt::format("{} seed {}", species.name, variant.seed);
    for (const Site& site : variant.sites)
        name += fmt::format(" water {:.3g} light {:.3g}", site.water, site.light);
    return name;
}

void checkVariantCount(const Project& project, const VariantTable& variants, const ExportBudget& budget) {
    constexpr std::size_t minCheckedCount = 1000;
    std::map<int, std::size_t> counts;
    for (const auto& [variant, spec] : variants.specs())
        ++counts[variant.species];
    for (const auto& [species, count] : counts)
        if (count > minCheckedCount && static_cast<double>(count) * cardCost(minCardSide).bytes > budget.bytes)
            throw Error(
                fmt::format("the {} of '{}' do not fit the budget, even as billboard crosses; use fewer seeds, or "
                            "raise the budget",
                            formatCount(count, "variant"), project.findSpecies(species)->name));
}

std::string stillName(const Species& species, const VariantKey& variant, const GrowthTimeline& timeline,
                      double position) {
    std::string name = variantName(species, variant);
    const double age = timeline.ageAtPosition(position);
    if (name == species.name && position == timeline.end())
        return name;
    name += fmt::format(" age {:.6g}", age);
    // Age alone is ambiguous while the plant rests or wilts.
    if (std::abs(timeline.positionOfAge(age) - position) > 1e-6)
        name += fmt::format(" time {:.6g}", timeline.timeAtPosition(position));
    return name;
}

ExportNode placePlant(const ExportJob& job, const Plant& plant, const GrowthTimeline& timeline) {
    const std::string& species = job.project.findSpecies(plant.species)->name;
    return {!plant.name.empty() ? plant.name
            : plant.id == 1     ? species
                                : fmt::format("{} {}", species, plant.id),
            nullptr,
            {plantTransform(plant, *job.ground, job.sceneTime().transplantOffset(plant, timeline))[3],
             plantTilt(plant, *job.ground) * glm::angleAxis(static_cast<float>(glm::radians(plant.rotation)), axisY),
             glm::vec3(static_cast<float>(plant.scale))}};
}

std::uint64_t PlantInstances::Mesh::bytes() const {
    std::uint64_t sum = still ? still->bytes() : 0;
    for (const MorphClip& clip : clips)
        sum += clip.mesh->bytes();
    return sum;
}

void addGrowthNodes(ExportScene& scene, const std::string& name, std::span<const MorphClip> clips,
                    std::span<const MorphTrack> tracks, const NodeTransform& transform,
                    const TranslationTrack& translations) {
    for (std::size_t index = 0; index < clips.size(); ++index)
        if (const MorphTrack& track = tracks[index]; !track.times.empty())
            scene.push_back({.name = clips.size() == 1 ? name : fmt::format("{} part {}", name, index + 1),
                             .mesh = clips[index].mesh,
                             .transform = transform,
                             .defaultBlend = track.blends.back(),
                             .tracks = {{growthAnimation, track}},
                             .translations = translations});
}

ExportScene PlantInstances::buildScene() const {
    ExportScene nodes;
    for (const Instance& instance : instances) {
        const Mesh& mesh = meshes[instance.mesh];
        if (!mesh.still)
            addGrowthNodes(nodes, instance.name, mesh.clips, instance.tracks, instance.transform,
                           instance.translations);
        else
            nodes.push_back({instance.name, mesh.still, instance.transform});
    }
    return nodes;
}

PlantExporter::PlantExporter(ExportJob& job)
    : job_(job), variants_(PlantSpecBuilder().build(job.project, job.options.growth)) {
    checkVariantCount(job.project, variants_, job.meshBudget());
    for (const Species& species : job.project.species)
        job.runForSpecies(species, [&] { species_.emplace_back(job, species, variants_); });
}

PlantExporter::~PlantExporter() = default;

void PlantExporter::fitToBudget(const ExportBudget& budget) {
    // A single plant is exported at full detail, except on a retry.
    if (std::isinf(budget.bytes) || (job_.project.plants.size() <= 1 && !job_.isRetry()))
        return;
    std::vector<ExportBudget> costs;
    for (SpeciesExporter& exporter : species_) {
        job_.reportProgress(0, "Growing " + exporter.species().name);
        job_.runForSpecies(exporter.species(), [&] { costs.push_back(exporter.useFullDetail()); });
    }
    shareBudget(budget, costs, [&](std::size_t index, const ExportBudget& share) {
        job_.runForSpecies(species_[index].species(), [&] { costs[index] = species_[index].fitToBudget(share); });
        return costs[index];
    });
}

ExportBudget PlantExporter::cost() {
    ExportBudget sum{0};
    for (SpeciesExporter& exporter : species_)
        job_.runForSpecies(exporter.species(), [&] { sum = sum + exporter.cost(); });
    // Morph clips have bytes of their own in the budget.
    return {sum.triangles, job_.preset.isAnimated() ? 0 : sum.bytes};
}

PlantInstances PlantExporter::build() && {
    PlantInstances result;
    std::atomic<std::uint64_t> bytes = 0;
    for (std::size_t index = 0; SpeciesExporter & exporter : species_) {
        exporter.warnOfLowerLods();
        job_.runForSpecies(exporter.species(),
                           [&] { exporter.addTo(result, bytes, job_.subReporter(index++, species_.size())); });
    }
    result.variants = std::move(variants_);
    std::ranges::sort(result.instances, {}, &PlantInstances::Instance::plant);
    return result;
}

} // namespace sward
