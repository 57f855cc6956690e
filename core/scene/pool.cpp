#include "core/scene/pool.h"

#include <algorithm>

namespace sward {

Pool::Pool(const Project& project) {
    constexpr std::size_t smallestCrowd = 8;
    std::map<int, std::size_t> counts;
    for (const Plant& plant : project.plants) {
        if (++counts[plant.species] == smallestCrowd)
            crowds_.insert(plant.species);
        std::vector<std::int64_t>& seeds = seeds_[plant.species];
        if (std::ssize(seeds) < project.findSpecies(plant.species)->variants &&
            specimens_.insert({plant.species, plant.seed}).second)
            seeds.push_back(plant.seed);
    }
    for (const GrassLayer& layer : project.grass) {
        if (const Species* species = project.findSpecies(layer.species)) {
            crowds_.insert(species->id);
            std::ranges::copy(specimensOfLayer(*species), std::inserter(specimens_, specimens_.end()));
        }
    }
    for (const Species& species : project.species)
        if (!counts.contains(species.id))
            specimens_.insert({species.id, Plant::seedOfRules});
}

Specimen Pool::specimenOf(const Plant& plant) const {
    const auto seeds = seeds_.find(plant.species);
    if (seeds == seeds_.end() || std::ranges::count(seeds->second, plant.seed) > 0)
        return {plant.species, plant.seed};
    return {plant.species, seeds->second[static_cast<std::size_t>(plant.seed + 1) % seeds->second.size()]};
}

std::vector<Specimen> Pool::specimensOfLayer(const Species& species) {
    constexpr int mostInALayer = 4;
    std::vector<Specimen> specimens;
    for (int seed = 1; seed <= std::min(species.variants, mostInALayer); ++seed)
        specimens.push_back({species.id, seed});
    return specimens;
}

} // namespace sward
