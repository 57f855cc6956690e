#include "core/scene/plant_spec_builder.h"

#include "core/base/parallel.h"
#include "core/lsystem/syntax/compiler.h"
#include "core/mask/exclusion_mask.h"
#include "core/scatter/scatter_field.h"
#include "core/scene/competition_group.h"

#include <algorithm>

namespace sward {
namespace {

/// In degrees. One value for all uneven ground, so that plants on different slopes share meshes.
constexpr float maxTrunkSlope = 60;

bool isFlat(const Project& project) {
    const Terrain& terrain = project.terrain;
    return terrain.hills == 0 && !terrain.samples && !terrain.meshAsset && terrain.sculpt.empty() &&
           std::ranges::count(project.water, WaterKind::River, &Water::kind) == 0;
}

/// Gives a plant's initial location and one per transplant, relative to its position.
class TransplantLocations {
public:
    explicit TransplantLocations(const Project& project) : project_(project) {
        for (const Species& species : project.species)
            bySpecies_[species.id] = StageSchedule(species.stages).locations();
    }

    std::vector<glm::dvec2> of(const Plant& plant) const {
        return plant.events.empty()
                   ? bySpecies_.at(plant.species)
                   : StageSchedule(project_.findSpecies(plant.species)->stages, 0, plant.events).locations();
    }

private:
    const Project& project_;
    std::map<int, std::vector<glm::dvec2>> bySpecies_;
};

std::vector<Site> sitesOf(const Plant& plant, std::span<const glm::dvec2> locations, const SiteMaps& maps,
                          const Ground& ground) {
    std::vector<Site> sites;
    for (const glm::dvec2 stop : locations.first(plant.isFromLayer ? 1 : locations.size())) {
        const Site site = ground.siteAt(maps, plant.position + stop);
        sites.push_back(plant.scattered ? roundedForSharing(site) : site);
    }
    if (std::ranges::count(sites, Site()) == std::ssize(sites))
        sites.clear();
    return sites;
}

PlantSpec& findOrAddSpec(PlantSpecs& specs, const VariantKey& variant, const Project& project,
                         const std::vector<PlantEvent>& events = {}) {
    const auto [entry, isNew] =
        specs.try_emplace(variant, *project.findSpecies(variant.species), project, variant.seed, events);
    if (isNew) {
        entry->second.events.sites = variant.sites;
        entry->second.maxSlope = isFlat(project) ? 0 : maxTrunkSlope;
    }
    return entry->second;
}

} // namespace

// While the rules do not compile, keep the last result, so that plants do not change during typing.
bool PlantSpecBuilder::readsSurroundings(const Species& species) {
    CompiledRules& known = rules_[species.id];
    if (known.text != species.rules) {
        known.text = species.rules;
        if (const auto program = lsys::compile(species.rules).value)
            known.readsSurroundings = (*program)->readsSurroundings();
    }
    return known.readsSurroundings;
}

std::set<int> PlantSpecBuilder::findSpeciesReadingSurroundings(const Project& project) {
    std::erase_if(rules_, [&](const auto& entry) { return !project.findSpecies(entry.first); });
    std::set<int> found;
    for (const Species& species : project.species) {
        const auto changesIntoOne = [&](const Stage& stage) {
            const Species* later = project.findMorphTarget(stage);
            return later && readsSurroundings(*later);
        };
        if (readsSurroundings(species) || std::ranges::any_of(species.stages.nodes, changesIntoOne))
            found.insert(species.id);
    }
    return found;
}

const std::shared_ptr<const Colliders>& PlantSpecBuilder::syncColliders(const Project& project) {
    const GroundPointer ground = Ground::create(project, colliders_ ? colliders_->ground() : nullptr);
    if (!colliders_ || colliders_->ground() != ground || colliders_->obstacles() != project.obstacles)
        colliders_ = std::make_shared<const Colliders>(ground, project.obstacles);
    return colliders_;
}

template <class Value, class Measure>
void PlantSpecBuilder::updateMeasurements(Measurements<Value>& known, const std::set<VariantKey>& variants,
                                          const PlantSpecs& specs, const OptionsOf& optionsOf,
                                          const std::stop_token& stop, const Measure& measure) {
    std::erase_if(known, [&](const auto& entry) { return !variants.contains(entry.first); });
    std::vector<std::pair<Measured<Value>*, std::pair<PlantSpec, GrowthOptions>>> changed;
    for (const VariantKey& variant : variants)
        if (std::pair inputs(specs.at(variant), optionsOf(variant.species)); known[variant].inputs != inputs)
            changed.emplace_back(&known[variant], std::move(inputs));
    parallelFor(changed.size(), [&](std::size_t index) {
        auto& [entry, inputs] = changed[index];
        Result<Value> measured = measure(inputs.first, inputs.second, stop);
        throwIfStopped(stop);
        entry->inputs = std::move(inputs);
        // On a rule error keep the old value, to match the last good meshes. The full build reports the error.
        if (measured)
            entry->value = std::move(*measured);
        else if (measured.error().budgetRatio > 0)
            entry->value.reset();
    });
}

void PlantSpecBuilder::assignGrazing(const Project& project, std::span<VariantKey> variants, PlantSpecs& specs,
                                     const OptionsOf& optionsOf, const std::stop_token& stop) {
    const bool hasGrazers = std::ranges::any_of(project.tramplers, &Trampler::grazes);
    std::set<VariantKey> toMeasure;
    for (std::size_t index = 0; index < variants.size() && hasGrazers; ++index)
        if (!project.plants[index].isFromLayer)
            toMeasure.insert(variants[index]);
    updateMeasurements(spreads_, toMeasure, specs, optionsOf, stop,
                       [](const auto&... inputs) { return catchErrors([&] { return PlantSpread(inputs...); }); });

    const PlantSpread unknown;
    for (std::size_t index = 0; index < variants.size() && hasGrazers; ++index) {
        const Plant& plant = project.plants[index];
        if (plant.isFromLayer)
            continue;
        const std::optional<PlantSpread>& spread = spreads_.at(variants[index]).value;
        std::vector<GrazeEvent> grazes = findGrazeEvents(plant, spread ? *spread : unknown, project.tramplers);
        if (grazes.empty())
            continue;
        variants[index].plantId = plant.id;
        findOrAddSpec(specs, variants[index], project).events.grazes = std::move(grazes);
    }
}

void PlantSpecBuilder::assignPlacements(const Project& project, std::span<VariantKey> variants, PlantSpecs& specs,
                                        const OptionsOf& optionsOf, const std::stop_token& stop) {
    const bool isBare = isFlat(project) && project.obstacles.empty();
    const std::set<int> reading = isBare ? std::set<int>() : findSpeciesReadingSurroundings(project);
    const TransplantLocations locations(project);

    struct Candidate {
        std::size_t plant;
        PlantPlacement placement;
        bool mayShare;
    };
    std::vector<Candidate> candidates;
    std::set<VariantKey> toMeasure;
    for (std::size_t index = 0; index < project.plants.size(); ++index) {
        const Plant& plant = project.plants[index];
        if (plant.isFromLayer || (!plant.individual && !reading.contains(plant.species)))
            continue;
        PlantPlacement placement{.colliders = candidates.empty() ? syncColliders(project) : colliders_,
                                 .locations = locations.of(plant),
                                 .rotation = plant.rotation,
                                 .scale = plant.scale};
        for (glm::dvec2& location : placement.locations)
            location += plant.position;
        // A plant on a slope cannot share, so it needs no measurement.
        const bool mayShare = !plant.individual && placement.isClearWithin(1e-3);
        candidates.push_back({index, std::move(placement), mayShare});
        if (mayShare)
            toMeasure.insert(variants[index]);
    }
    updateMeasurements(queryRadii_, toMeasure, specs, optionsOf, stop, measureQueryRadius);

    for (Candidate& candidate : candidates) {
        VariantKey& variant = variants[candidate.plant];
        if (candidate.mayShare && candidate.placement.isClearWithin(
                                      queryRadii_.at(variant).value.value_or(std::numeric_limits<double>::infinity())))
            continue;
        variant.plantId = project.plants[candidate.plant].id;
        findOrAddSpec(specs, variant, project, project.plants[candidate.plant].events).placement =
            std::move(candidate.placement);
    }
}

void PlantSpecBuilder::assignCompetitionGroup(const Project& project, std::span<const VariantKey> variants,
                                              PlantSpecs& specs, const OptionsOf& optionsOf) {
    const ExclusionMask paths(project.paths);
    // Ordered by variant key, so that the floating-point sum of shade does not depend on the order of the plants.
    std::map<VariantKey, const Plant*> competitors;
    for (std::size_t index = 0; index < project.plants.size(); ++index)
        if (const Plant& plant = project.plants[index]; plant.individual && !paths.hides(plant))
            competitors[variants[index]] = &plant;

    std::vector<CompetitionGroup::Member> members;
    members.reserve(competitors.size());
    for (const auto& [variant, plant] : competitors)
        members.push_back({specs.at(variant), *plant, optionsOf(variant.species)});
    if (!group_ || group_->members() != members)
        group_ = members.size() > 1 ? std::make_shared<CompetitionGroup>(std::move(members)) : nullptr;
    for (std::size_t member = 0; const auto& [variant, plant] : competitors) {
        PlantSpec& spec = specs.at(variant);
        spec.group = group_;
        spec.memberIndex = member++;
    }
}

void PlantSpecBuilder::assignSurroundings(const Project& surroundings, std::span<const VariantKey> variants,
                                          PlantSpecs& specs, const OptionsOf& optionsOf, const std::stop_token& stop) {
    if (!surroundingsBuilder_)
        surroundingsBuilder_ = std::make_unique<PlantSpecBuilder>();
    const VariantTable table = surroundingsBuilder_->build(surroundings, optionsOf, stop);
    const PlantSpec& placed = table.specOf(surroundings.plants.size() - 1);
    for (const VariantKey& variant : variants) {
        PlantSpec& spec = specs.at(variant);
        spec.events.sites = placed.events.sites;
        spec.events.grazes = placed.events.grazes;
        spec.placement = placed.placement;
        spec.group = placed.group;
        spec.memberIndex = placed.memberIndex;
    }
}

// Only unique instances depend on other plants, and only on other unique instances.
Project surroundingsOf(const Plant& plant, Project project) {
    std::erase_if(project.plants,
                  [&](const Plant& other) { return !plant.individual || !other.individual || other == plant; });
    project.plants.push_back(plant);
    return project;
}

VariantTable PlantSpecBuilder::build(const Project& project, const OptionsOf& optionsOf, const std::stop_token& stop,
                                     std::span<const PlantPrototype> scattered) {
    const TransplantLocations locations(project);
    const GroundPointer ground = hasPoorSites(project) ? syncColliders(project)->ground() : nullptr;
    PlantSpecs specs;
    std::vector<VariantKey> variants;
    variants.reserve(project.plants.size());
    for (const Plant& plant : project.plants) {
        VariantKey& variant = variants.emplace_back(VariantKey{plant.species, plant.seed});
        if (ground)
            variant.sites = sitesOf(plant, locations.of(plant), project.site, *ground);
        if (!plant.cuts.empty() || !plant.events.empty() || !plant.edits->empty())
            variant.plantId = plant.id;
        PlantSpec& spec = findOrAddSpec(specs, variant, project, plant.events);
        spec.events.cuts = plant.cuts;
        spec.edits = plant.edits;
    }
    assignGrazing(project, variants, specs, optionsOf, stop);
    assignPlacements(project, variants, specs, optionsOf, stop);
    assignCompetitionGroup(project, variants, specs, optionsOf);
    if (project.surroundings)
        assignSurroundings(*project.surroundings, variants, specs, optionsOf, stop);

    // Drop the shared variants that no plant uses any more.
    const std::set<VariantKey> used(variants.begin(), variants.end());
    std::erase_if(specs, [&](const auto& entry) { return !used.contains(entry.first); });
    for (const PlantPrototype& prototype : scattered)
        findOrAddSpec(specs, VariantTable::keyOf(prototype), project);
    for (const Species& species : project.species)
        if (const auto first = specs.lower_bound({species.id, Plant::useRuleSeed});
            first == specs.end() || first->first.species != species.id)
            findOrAddSpec(specs, {species.id, Plant::useRuleSeed}, project);
    for (const GrassLayer& layer : project.grass)
        if (const Species* species = project.findSpecies(layer.species))
            for (const VariantKey& variant : VariantTable::layerVariants(*species))
                findOrAddSpec(specs, variant, project);
    return {project, std::move(specs), variants};
}

} // namespace sward
