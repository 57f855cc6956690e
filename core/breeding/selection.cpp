#include "core/breeding/selection.h"

#include "core/base/hash.h"
#include "core/base/parallel.h"
#include "core/breeding/mutation.h"
#include "core/lsystem/shade.h"
#include "core/plant/thickness.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>

namespace sward {
namespace {

/// As a multiple of the founder's.
constexpr double mostHeight = 2.5;
constexpr std::size_t triesPerPlace = 12;

} // namespace

Breeder::Breeder(Sowing founder, GrowthOptions options, Site site)
    : sowing_(std::move(founder)), options_(std::move(options)), site_(site) {
    founder_ = {sowing_.strains[0].rules, measure(sowing_.strains[0].rules)};
    if (founder_.physique.leaf <= 0)
        throw Fault("the plant draws nothing, so there is nothing to breed for");
    founder_.score = scoreOf(founder_.physique);
    lsys::Budget& budget = options_.budget;
    // An explosive mutant is given up early. On the way to a drawing, each piece takes several modules.
    budget.modules = std::min(budget.modules, 10 * mostModules());
}

Life Breeder::lifeOf(const std::string& rules, Files files) const {
    Sowing sowing = sowing_;
    sowing.strains[0].rules = rules;
    return sown(sowing, options_, files);
}

PlantMesh Breeder::meshOf(const std::string& rules) const {
    Life life = lifeOf(rules, Files::Read);
    return orThrow(life.grower().still(life.plannedSteps()));
}

Physique Breeder::measure(const std::string& rules) const {
    Life life = lifeOf(rules, Files::Read);
    Grower& grower = life.grower();
    Physique physique;
    for (int step = 0; step <= life.plannedSteps(); ++step)
        physique.modules = std::max(physique.modules, orThrow(grower.derivation(step))->word.size());
    const Skeleton skeleton = orThrow(grower.drawing(life.plannedSteps()));
    physique.modules = std::max(physique.modules, skeleton.pieces.size());
    const std::vector<float> radii =
        radiiOf(skeleton, orThrow(lsys::bind(grower.program(), {options_.seed, options_.values}, 0)).pipe);
    const std::vector<lsys::Foliage> foliage = lsys::foliageOf(skeleton, grower.program());
    const lsys::Shade shade(foliage, {});

    const double metres = grower.heightFactor();
    for (std::size_t index = 0; index < foliage.size(); ++index) {
        const auto [position, area] = foliage[index];
        physique.leaf += area * metres * metres;
        physique.light += position.y < 0 ? 0 : area * metres * metres * shade.lightAt(position);
        physique.wood +=
            glm::pi<double>() * std::pow(radii[index] * metres, 2) * skeleton.pieces[index].length * metres;
        physique.height = std::max(physique.height, skeleton.pieces[index].tip.y * metres);
    }
    return physique;
}

// All in shares of the founder's, so that the weights suit a daisy and an oak. More light pays less and less.
double Breeder::scoreOf(const Physique& physique) const {
    const Physique& first = founder_.physique;
    const auto share = [&](double Physique::*figure) {
        return first.*figure > 0 ? physique.*figure / first.*figure : 1;
    };
    // What shades a site stands around the plant, so a taller one gets more of what is missing.
    const double light = site_.light + (1 - site_.light) * std::clamp(0.5 * (share(&Physique::height) - 0.6), 0.0, 1.0);
    const double caught = 2 * light * std::sqrt(share(&Physique::light));
    const double evaporated = 1.2 * (1 - site_.water) * light * share(&Physique::leaf);
    return caught - evaporated - 0.35 * std::pow(share(&Physique::wood), 0.75);
}

std::vector<Offspring> Breeder::litterOf(std::span<const Offspring> parents, std::size_t count, double mutation,
                                         std::uint64_t key) const {
    std::vector<std::optional<Offspring>> places(count);
    parallelFor(count, [&](std::size_t place) {
        const Offspring& mother = parents[place % parents.size()];
        for (std::size_t trial = 0; trial < triesPerPlace && !places[place]; ++trial) {
            const std::uint64_t own = combine64(combine64(key, place), trial);
            const Offspring& father =
                parents[(place + 1 + mix64(own) % std::max<std::size_t>(parents.size() - 1, 1)) % parents.size()];
            const std::string rules =
                breeding::mutated(breeding::crossed(mother.rules, father.rules, own), mutation, ~own);
            if (std::ranges::count(parents, rules, &Offspring::rules) > 0)
                continue;
            const Result<Physique> physique = attempt([&] { return measure(rules); });
            throwIfStopped(options_.budget.stop);
            const double tallest = mostHeight * founder_.physique.height;
            if (physique && physique->modules <= mostModules() && physique->leaf > 0.02 * founder_.physique.leaf &&
                (tallest == 0 || physique->height <= tallest))
                places[place] = {rules, *physique, scoreOf(*physique)};
        }
    });

    std::vector<Offspring> litter;
    for (std::optional<Offspring>& child : places)
        if (child && std::ranges::count(litter, child->rules, &Offspring::rules) == 0)
            litter.push_back(std::move(*child));
    return litter;
}

std::vector<Offspring> Breeder::select(std::vector<Offspring> parents, const Breeding& breeding,
                                       const std::function<void(int)>& progress) const {
    std::vector<Offspring> family = litterOf(parents, breeding.offspring, breeding.mutation, mix64(breeding.seed));
    const auto rank = [&] { std::ranges::stable_sort(family, std::greater(), &Offspring::score); };
    for (int generation = 1; generation <= breeding.generations && !family.empty(); ++generation) {
        if (progress)
            progress(generation);
        rank();
        parents.assign(family.begin(), family.begin() + (std::ssize(family) + 2) / 3);
        for (Offspring& child : litterOf(parents, breeding.offspring, breeding.mutation,
                                         combine64(breeding.seed, static_cast<std::uint64_t>(generation))))
            if (std::ranges::count(family, child.rules, &Offspring::rules) == 0)
                family.push_back(std::move(child));
        rank();
        family.resize(std::min(family.size(), breeding.offspring));
    }
    return family;
}

} // namespace sward
