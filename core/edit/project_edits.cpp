#include "core/edit/project_edits.h"

#include "core/edit/rounding.h"
#include "core/model/plant_ids.h"

#include <algorithm>
#include <cassert>

namespace sward {
namespace {

constexpr std::string_view defaultRules = R"(# Change anything: the plant regrows as you type.
steps: 6
param spread = 35 [10 .. 80]

axiom: Bud(1)

# A bud makes a stem, leaves and two new buds.
Bud(v) -> !(0.012) F(0.42*v) [&(60) ~leaf(0.24)]
    /(normal(137, 15)) [&(spread) Bud(0.72*v)]
    ^(8) Bud(0.85*v)
!(w) -> !(w*1.35)

interpret Bud(v) -> ~leaf(0.2))";

/// Returns the first least-used seed among the rules' own seed and 2 to `Species::variants`.
std::int64_t leastUsedSeed(const Project& project, const Species& species) {
    std::vector<std::size_t> uses(static_cast<std::size_t>(species.variants));
    for (const Plant& plant : project.plants)
        if (plant.species == species.id && plant.seed <= species.variants)
            ++uses[static_cast<std::size_t>(std::max<std::int64_t>(plant.seed - 1, 0))];
    const std::int64_t index = std::ranges::min_element(uses) - uses.begin();
    return index == 0 ? Plant::useRuleSeed : index + 1;
}

/// Ignores the ids in Morph stages, which differ between projects.
bool haveSameRulesAndStages(const Species& first, const Species& second) {
    const auto isSame = [](Stage one, const Stage& other) {
        one.species = other.species;
        return one == other;
    };
    return first.rules == second.rules && std::ranges::equal(first.stages.nodes, second.stages.nodes, isSame);
}

bool growAlike(const Species& first, const Project& firstProject, const Species& second, const Project& secondProject) {
    const auto changeAlike = [&](const Stage& one, const Stage& other) {
        const Species* target = firstProject.findMorphTarget(one);
        const Species* otherTarget = secondProject.findMorphTarget(other);
        return target && otherTarget ? haveSameRulesAndStages(*target, *otherTarget) : !target && !otherTarget;
    };
    return haveSameRulesAndStages(first, second) &&
           std::ranges::equal(first.stages.nodes, second.stages.nodes, changeAlike);
}

} // namespace

Project makeEmptyProject() {
    Project project;
    addLayer(project, grassPresets()[1]);
    return project;
}

Project makeDefaultProject() {
    Project project = makeEmptyProject();
    addSpecies(project, {0, 0});
    return project;
}

Project makeDefaultRoom() {
    Project project{.room = Room()};
    addLayer(project);
    addTrampler(project, {project.room->size / 2.0});
    return project;
}

void addTrampler(Project& project, std::vector<glm::dvec2> path) {
    Trampler trampler = project.room ? Trampler{.name = "Character", .radius = 0.75, .speed = 6} : Trampler();
    trampler.name = uniqueName(project.tramplers, trampler.name);
    trampler.path = std::move(path);
    project.tramplers.push_back(std::move(trampler));
}

void addLayer(Project& project, GrassLayer layer) {
    if (project.room && layer.technique != GrassTechnique::Sprites) {
        layer.technique = GrassTechnique::Sprites;
        layer.density = 5;
        layer.width = 0.75;
        layer.height = std::round((0.45 + layer.height) * Room::pixelsPerMetre) / Room::pixelsPerMetre;
        layer.bladeWidth = 1 / Room::pixelsPerMetre;
    }
    layer.name = uniqueName(project.grass, layer.name);
    // Layers with the same seed would have identical root positions.
    while (std::ranges::count(project.grass, layer.seed, &GrassLayer::seed) > 0)
        ++layer.seed;
    project.grass.push_back(layer);
}

void addSpeciesAsGrass(Project& project, const Species& species, double height) {
    height = std::clamp(roundToDecimals(height, 2), 0.01, 100.0);
    addLayer(project, {.name = "Scattered " + species.name,
                       .species = species.id,
                       .density = std::clamp(std::round(1000 / std::pow(height, 1.3)) / 1000, 0.001, 100.0),
                       .height = height,
                       .variation = 0.3});
}

int addSpecies(Project& project, glm::dvec2 position, const std::string& name, std::optional<std::string> rules) {
    return addSpecies(project, position,
                      Species{.name = name, .rules = std::move(rules).value_or(std::string(defaultRules))});
}

int addUnplacedSpecies(Project& project, Species species) {
    const int id = species.id =
        project.species.empty() ? 1 : std::ranges::max(project.species, {}, &Species::id).id + 1;
    species.name = uniqueName(project.species, species.name);
    project.species.push_back(std::move(species));
    return id;
}

int findOrCopySpecies(Project& project, const Project& source, int species) {
    const std::size_t ownCount = project.species.size();
    std::map<int, int> ids{{0, 0}};
    for (std::vector pending{species}; !pending.empty();) {
        const int id = pending.back();
        pending.pop_back();
        const Species* wanted = source.findSpecies(id);
        if (!ids.emplace(id, 0).second || !wanted)
            continue;
        const std::span own = std::span(project.species).first(ownCount);
        const auto same =
            std::ranges::find_if(own, [&](const Species& each) { return growAlike(each, project, *wanted, source); });
        if (same != own.end()) {
            ids[id] = same->id;
            continue;
        }
        ids[id] = addUnplacedSpecies(project, *wanted);
        std::ranges::transform(wanted->stages.nodes, std::back_inserter(pending), &Stage::species);
    }
    for (Species& copy : std::span(project.species).subspan(ownCount))
        for (Stage& stage : copy.stages.nodes)
            stage.species = ids.at(stage.species);
    return ids.at(species);
}

int addSpecies(Project& project, glm::dvec2 position, Species species) {
    const int id = addUnplacedSpecies(project, std::move(species));
    addPlant(project, id, position);
    return id;
}

void addPlant(Project& project, int species, glm::dvec2 position) {
    assert(project.findSpecies(species) != nullptr);
    Plant plant{.species = species,
                .id = PlantIdAllocator(project.plants).allocateNext(species),
                .position = roundToDecimals(position, 2),
                .seed = leastUsedSeed(project, *project.findSpecies(species))};
    while (std::ranges::any_of(project.plants,
                               [&](const Plant& other) { return glm::distance(other.position, plant.position) < 0.5; }))
        plant.position.x += 2;
    project.plants.push_back(plant);
}

void setRules(Project& project, int species, const std::string& rules) {
    const std::string file = project.findSpecies(species)->file;
    for (Species& each : project.species)
        if (each.id == species || (!file.empty() && each.file == file))
            each.rules = rules;
}

void removeSpecies(Project& project, int id) {
    std::erase_if(project.species, [id](const Species& species) { return species.id == id; });
    std::erase_if(project.grass, [id](const GrassLayer& layer) { return layer.species == id; });
    for (ScatterLayer& layer : project.scatter)
        std::erase_if(layer.species, [id](const ScatterShare& share) { return share.species == id; });
    for (Species& species : project.species)
        for (Stage& stage : species.stages.nodes)
            stage.species = stage.species == id ? 0 : stage.species;
    // The id may be reused by the next species.
    for (ExportPreset& preset : project.exports)
        preset.species = preset.species == id ? 0 : preset.species;
    std::erase_if(project.plants, [id](const Plant& plant) { return plant.species == id; });
}

} // namespace sward
