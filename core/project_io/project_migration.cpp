#include "core/files/files.h"
#include "core/mask/exclusion_mask.h"
#include "core/plant/timeline/stage_schedule.h"
#include "core/project_io/project_json.h"

#include <algorithm>
#include <set>

namespace sward {
namespace {

/// Version 1 generated only the first `variants` seeds of a species, and other plants displayed one of those. In a
/// species with over 32 plants, those on poor sites displayed one of the first two.
void preserveVisibleSeeds(const Project& project, const Species& species, std::span<Plant* const> plants) {
    std::vector<std::int64_t> seeds;
    for (const Plant* plant : plants)
        if (std::ssize(seeds) < species.variants && std::ranges::count(seeds, plant->seed) == 0)
            seeds.push_back(plant->seed);

    const std::vector<glm::dvec2> locations = StageSchedule(species.stages).locations();
    for (Plant* plant : plants) {
        const auto isPoor = [&](glm::dvec2 location) {
            const Site site = project.site.at(location + plant->position);
            return std::round(4 * std::min(site.water, site.light)) < 4;
        };
        const bool showedFirstTwo = plants.size() > 32 && !plant->individual && std::ranges::any_of(locations, isPoor);
        const auto variantSeeds = std::span(seeds).first(std::min(seeds.size(), showedFirstTwo ? 2 : seeds.size()));
        if (std::ranges::count(variantSeeds, plant->seed) == 0)
            plant->seed = variantSeeds[static_cast<std::size_t>(plant->seed + 1) % variantSeeds.size()];
    }
}

/// The planting tools set a plant's rate to its maturity. That is inconclusive for a full-grown plant, which must also
/// be rotated and scaled, and have a seed that the tools assigned.
void markScattered(std::span<Plant* const> plants, const ExclusionMask& paths) {
    const auto isTimedByTool = [](const Plant& plant) {
        return plant.rate == std::max(plant.maturity, 0.05) && plant.start == 0 && plant.seed > 0 &&
               !plant.individual && plant.cuts.empty();
    };
    std::set<std::int64_t> seedsOfTools;
    for (const Plant* plant : plants)
        if (isTimedByTool(*plant) && plant->maturity < 1)
            seedsOfTools.insert(plant->seed);
    for (Plant* plant : plants)
        plant->scattered =
            paths.covers(plant->position) || (isTimedByTool(*plant) && seedsOfTools.contains(plant->seed) &&
                                              (plant->maturity < 1 || (plant->rotation != 0 && plant->scale != 1)));
}

} // namespace

void migrateFromVersion1(Project& project) {
    // Version 1 treated FBX coordinates as metres.
    for (Obstacle& obstacle : project.obstacles)
        if (extensionOf(obstacle.mesh) == ".fbx" && obstacle.size != glm::dvec3(1))
            obstacle.units = LengthUnit::Metres;

    std::map<int, std::vector<Plant*>> bySpecies;
    for (Plant& plant : project.plants) {
        std::vector<Plant*>& plants = bySpecies[plant.species];
        plants.push_back(&plant);
        plant.id = static_cast<int>(plants.size());
    }
    const ExclusionMask paths(project.paths);
    for (const auto& [species, plants] : bySpecies) {
        markScattered(plants, paths);
        preserveVisibleSeeds(project, *project.findSpecies(species), plants);
    }
}

} // namespace sward
