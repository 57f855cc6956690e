#include "core/breeding/selection.h"

#include "core/base/hash.h"
#include "core/base/parallel.h"
#include "core/lsystem/rewrite/light_grid.h"
#include "core/plant/genetics/mutation.h"
#include "core/plant/growth/posed_skeleton.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <cassert>

namespace sward {
namespace {

/// Relative to the founder's height.
constexpr double maxHeightRatio = 2.5;
constexpr std::size_t triesPerChild = 12;

} // namespace

Breeder::Breeder(PlantSpec founder, GrowthOptions options, Site site)
    : spec_(std::move(founder)), options_(std::move(options)), site_(site) {
    founder_ = {spec_.sources[0].rules, measure(spec_.sources[0].rules)};
    if (founder_.metrics.leafArea <= 0)
        throw Error("the plant draws nothing, so there is nothing to breed for");
    founder_.score = fitnessOf(founder_.metrics);
    lsys::Budget& budget = options_.budget;
    // Abort exploding mutants early, but allow for interpretation using several modules per node.
    budget.modules = std::min(budget.modules, 10 * maxModules());
}

PlantModel Breeder::createModel(const std::string& rules) const {
    PlantSpec spec = spec_;
    spec.sources[0].rules = rules;
    return createPlantModelOrThrow(spec, options_);
}

PlantMesh Breeder::buildMesh(const std::string& rules) const {
    PlantModel model = createModel(rules);
    return orThrow(model.builder().buildStaticMesh(model.plannedSteps()));
}

PlantMetrics Breeder::measure(const std::string& rules) const {
    PlantModel model = createModel(rules);
    PlantBuilder& builder = model.builder();
    PlantMetrics metrics;
    for (int step = 0; step <= model.plannedSteps(); ++step)
        metrics.modules = std::max(metrics.modules, builder.derivations().derivation(step)->word.size());
    const Skeleton skeleton = builder.derivations().buildSkeleton(model.plannedSteps());
    metrics.modules = std::max(metrics.modules, skeleton.nodes.size());
    const std::vector<float> radii = computeRadii(
        skeleton, orThrow(lsys::bindEnvironment(builder.program(), {options_.seed, options_.values}, 0)).pipe);
    const std::vector<lsys::ShadowCaster> foliage = lsys::computeShadowCasters(skeleton, builder.program());
    const lsys::LightGrid lightGrid(foliage, {}, {});

    const double metres = builder.heightFactor();
    for (std::size_t index = 0; index < foliage.size(); ++index) {
        const auto [position, area] = foliage[index];
        metrics.leafArea += area * metres * metres;
        metrics.litArea += position.y < 0 ? 0 : area * metres * metres * lightGrid.lightAt(position);
        metrics.woodVolume +=
            glm::pi<double>() * std::pow(radii[index] * metres, 2) * skeleton.nodes[index].length * metres;
        metrics.height = std::max(metrics.height, skeleton.nodes[index].tip.y * metres);
    }
    return metrics;
}

// Metrics are relative to the founder's, so the weights suit any size of plant. Light has diminishing returns.
double Breeder::fitnessOf(const PlantMetrics& metrics) const {
    const PlantMetrics& first = founder_.metrics;
    const auto ratio = [&](double PlantMetrics::*field) {
        return first.*field > 0 ? metrics.*field / first.*field : 1;
    };
    // A site's shade comes from around the plant, so a taller plant recovers some of the missing light.
    const double light =
        site_.light + (1 - site_.light) * std::clamp(0.5 * (ratio(&PlantMetrics::height) - 0.6), 0.0, 1.0);
    const double caught = 2 * light * std::sqrt(ratio(&PlantMetrics::litArea));
    const double evaporated = 1.2 * (1 - site_.water) * light * ratio(&PlantMetrics::leafArea);
    return caught - evaporated - 0.35 * std::pow(ratio(&PlantMetrics::woodVolume), 0.75);
}

std::vector<Offspring> Breeder::breed(std::span<const Offspring> parents, std::size_t count, double mutation,
                                      std::uint64_t key) const {
    assert(!parents.empty());
    std::vector<std::optional<Offspring>> children(count);
    parallelFor(count, [&](std::size_t slot) {
        const Offspring& mother = parents[slot % parents.size()];
        for (std::size_t trial = 0; trial < triesPerChild && !children[slot]; ++trial) {
            const std::uint64_t childKey = combine64(combine64(key, slot), trial);
            const Offspring& father =
                parents[(slot + 1 + mix64(childKey) % std::max<std::size_t>(parents.size() - 1, 1)) % parents.size()];
            const std::string rules =
                genetics::mutate(genetics::crossover(mother.rules, father.rules, childKey), mutation, ~childKey);
            if (std::ranges::count(parents, rules, &Offspring::rules) > 0)
                continue;
            const Result<PlantMetrics> metrics = catchErrors([&] { return measure(rules); });
            throwIfStopped(options_.budget.stop);
            const double tallest = maxHeightRatio * founder_.metrics.height;
            if (metrics && metrics->modules <= maxModules() && metrics->leafArea > 0.02 * founder_.metrics.leafArea &&
                (tallest == 0 || metrics->height <= tallest))
                children[slot] = {rules, *metrics, fitnessOf(*metrics)};
        }
    });

    std::vector<Offspring> offspring;
    for (std::optional<Offspring>& child : children)
        if (child && std::ranges::count(offspring, child->rules, &Offspring::rules) == 0)
            offspring.push_back(std::move(*child));
    return offspring;
}

std::vector<Offspring> Breeder::evolve(std::vector<Offspring> parents, const BreedingOptions& breeding,
                                       const std::function<void(int)>& progress) const {
    std::vector<Offspring> population = breed(parents, breeding.offspring, breeding.mutation, mix64(breeding.seed));
    const auto rank = [&] { std::ranges::stable_sort(population, std::greater(), &Offspring::score); };
    for (int generation = 1; generation <= breeding.generations && !population.empty(); ++generation) {
        if (progress)
            progress(generation);
        rank();
        parents.assign(population.begin(), population.begin() + (std::ssize(population) + 2) / 3);
        for (Offspring& child : breed(parents, breeding.offspring, breeding.mutation,
                                      combine64(breeding.seed, static_cast<std::uint64_t>(generation))))
            if (std::ranges::count(population, child.rules, &Offspring::rules) == 0)
                population.push_back(std::move(child));
        rank();
        population.resize(std::min(population.size(), breeding.offspring));
    }
    return population;
}

} // namespace sward
