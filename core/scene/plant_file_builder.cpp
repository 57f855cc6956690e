#include "core/scene/plant_file_builder.h"

namespace sward {

// Nothing is grown here: what the rules do depends on the game's seeds and params, and the runtime has its own limits.
runtime::PlantFile buildPlantFile(const Plant& plant, const Project& project, const GrowthOptions& options) {
    const Species& species = *project.findSpecies(plant.species);
    // Any `Go` makes the spec keep the stages off the active path.
    const PlantModel model =
        createPlantModelOrThrow({species, project, Plant::useRuleSeed, {{.kind = PlantEvent::Go}}}, options);
    runtime::PlantFile file{
        .values = options.values, .edits = plant.edits, .seed = options.seed, .cuts = plant.withoutKeptRun().cuts};
    if (!file.seed && plant.seed != Plant::useRuleSeed)
        file.seed = plant.seed;
    for (const CompiledSpecies& compiled : model.planner()->species()) {
        if (std::ranges::count(file.species, compiled.id, &runtime::PlantFile::Entry::id) > 0)
            continue;
        const Species& source = file.species.empty() ? species : *project.findSpecies(compiled.id);
        file.species.push_back({compiled.id, source.name, source.rules, compiled.stages, compiled.assets});
        for (Stage& stage : file.species.back().stages.nodes)
            stage.name = source.stages.find(stage.id)->name;
    }
    return file;
}

} // namespace sward
