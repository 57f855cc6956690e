#include "core/scene/pool.h"

#include "core/base/text.h"

#include <algorithm>

namespace sward {
namespace {

constexpr std::size_t smallestCrowd = 8;
/// More plants of a species than this are not each grown against their own ground.
constexpr std::size_t mostFeeling = 32;
/// How far from its root a plant is taken to have shoots, since that is not known before it is grown.
constexpr double shootReach = 1.5;

/// By the text, since this runs for every frame. A word in a comment costs some sharing and changes no plant.
bool mayFeelItsPlace(const Species& species) {
    const std::string rules = lowerCase(species.rules);
    return std::ranges::any_of(std::array{"avoid", "cling", "@c", "here.height"},
                               [&](const char* word) { return rules.find(word) != std::string::npos; });
}

bool everFeelsItsPlace(const Species& species, const Project& project) {
    return mayFeelItsPlace(species) || std::ranges::any_of(species.stages.nodes, [&](const Stage& stage) {
               const Species* later = project.findSpecies(stage.species);
               return later && mayFeelItsPlace(*later);
           });
}

} // namespace

Pool::Pool(const Project& project) : project_(project) {
    std::map<int, std::vector<std::int64_t>> seeds;
    for (const Plant& plant : project.plants) {
        ++counts_[plant.species];
        std::vector<std::int64_t>& known = seeds[plant.species];
        if (std::ssize(known) < project.findSpecies(plant.species)->variants &&
            std::ranges::count(known, plant.seed) == 0)
            known.push_back(plant.seed);
    }

    const Terrain& terrain = project.terrain;
    const bool isLevel =
        project.obstacles.empty() && terrain.hills == 0 && !terrain.samples && !terrain.level && terrain.sculpt.empty();
    for (const Species& species : project.species) {
        stops_[species.id] = Schedule(species.stages).stops();
        if (!counts_.contains(species.id))
            specimens_.insert({species.id, Plant::seedOfRules});
        else if (!isLevel && counts_[species.id] <= mostFeeling && everFeelsItsPlace(species, project))
            feeling_.insert(species.id);
    }

    for (std::size_t unique = 0; const Plant& plant : project.plants) {
        Specimen specimen = sharedSpecimenOf(plant, seeds[plant.species]);
        if (!plant.cuts.empty() || feeling_.contains(plant.species) ||
            (unique < mostUnique && (plant.individual || !browsingsOf(plant, project.tramplers).empty()) &&
             ++unique > 0))
            specimen.plant = ofPlants_.size();
        ofPlants_.push_back(&*specimens_.insert(std::move(specimen)).first);
    }
    for (const GrassLayer& layer : project.grass)
        if (const Species* species = project.findSpecies(layer.species))
            std::ranges::copy(specimensOfLayer(*species), std::inserter(specimens_, specimens_.end()));
}

bool Pool::isCrowd(int species) const {
    return (counts_.contains(species) && counts_.at(species) >= smallestCrowd) ||
           std::ranges::count(project_.grass, species, &GrassLayer::species) > 0;
}

std::vector<glm::dvec2> Pool::stopsOf(const Plant& plant) const {
    std::vector<glm::dvec2> stops = stops_.at(plant.species);
    for (glm::dvec2& stop : stops)
        stop += plant.position;
    return stops;
}

// A crowd tells sites apart by quarters, and has two seeds in each poor one, or it would share next to nothing.
Specimen Pool::sharedSpecimenOf(const Plant& plant, const std::vector<std::int64_t>& seeds) const {
    const bool blurs = !plant.individual && counts_.at(plant.species) > mostFeeling;
    Specimen specimen{plant.species, plant.seed};
    for (const glm::dvec2 stop : project_.site.empty() ? std::vector<glm::dvec2>() : stopsOf(plant)) {
        const Site site = project_.site.at(stop);
        specimen.sites.push_back(blurs ? Site{std::round(4 * site.water) / 4, std::round(4 * site.light) / 4} : site);
    }
    if (std::ranges::count(specimen.sites, Site()) == std::ssize(specimen.sites))
        specimen.sites.clear();

    const auto grown = std::span(seeds).first(blurs && !specimen.sites.empty() ? std::min<std::size_t>(seeds.size(), 2)
                                                                               : seeds.size());
    if (std::ranges::count(grown, plant.seed) == 0)
        specimen.seed = grown[static_cast<std::size_t>(plant.seed + 1) % grown.size()];
    return specimen;
}

std::vector<Specimen> Pool::specimensOfLayer(const Species& species) {
    constexpr int mostInALayer = 4;
    std::vector<Specimen> specimens;
    for (int seed = 1; seed <= std::min(species.variants, mostInALayer); ++seed)
        specimens.push_back({species.id, seed});
    return specimens;
}

std::vector<Browsing> browsingsOf(const Plant& plant, std::span<const Trampler> tramplers) {
    const auto local = [&](glm::dvec2 point) {
        const glm::dvec2 offset = (point - plant.position) / plant.scale;
        const double angle = glm::radians(plant.rotation);
        return glm::vec2(offset * std::cos(angle) - glm::dvec2(offset.y, -offset.x) * std::sin(angle));
    };
    std::vector<Browsing> browsings;
    for (const Trampler& animal : tramplers) {
        if (!animal.grazes)
            continue;
        const std::vector<double> arrivals = animal.arrivals();
        const double radius = animal.radius / plant.scale;
        std::optional<double> closest; // In the visit that is going on.
        for (std::size_t end = animal.path.size() > 1 ? 1 : 0; end < animal.path.size(); ++end) {
            const std::size_t start = end > 0 ? end - 1 : 0;
            const glm::vec2 from = local(animal.path[start]);
            const glm::vec2 to = local(animal.path[end]);
            const double gap = distanceToLine({0, 0}, from, to);
            if (gap <= radius + shootReach && !closest)
                browsings.push_back({0,
                                     {.kind = Trim::Teeth,
                                      .buds = 1,
                                      .reach = animal.reach / plant.scale,
                                      .bite = Stage().bite / plant.scale,
                                      .way = {from},
                                      .radius = radius},
                                     end == 0});
            if (gap <= radius + shootReach && gap < closest.value_or(gap + 1)) {
                const double share = std::clamp(
                    glm::dot(from, from - to) / std::max(glm::dot(to - from, to - from), 1e-12F), 0.0F, 1.0F);
                browsings.back().time = plant.ownTime(glm::mix(arrivals[start], arrivals[end], share));
                closest = gap;
            }
            if (closest)
                browsings.back().trim.way.push_back(to);
            if (glm::length(to) > radius + shootReach)
                closest.reset();
        }
    }
    return browsings;
}

} // namespace sward
