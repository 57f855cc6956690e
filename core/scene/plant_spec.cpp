#include "core/scene/plant_spec.h"

#include "core/base/text.h"
#include "core/lsystem/syntax/compiler.h"
#include "core/scene/competition_group.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sward {
namespace {

void warnOfUnknownParams(const StageGraph& stages, std::span<const CompiledSpecies> compiled,
                         Diagnostics& diagnostics) {
    std::vector<std::string> known;
    for (const CompiledSpecies& species : compiled)
        for (const lsys::Global& global : species.program->globals)
            if (global.isSettable)
                known.push_back(global.name);
    std::set<std::string> reported;
    for (const Stage& stage : stages.nodes)
        for (const auto& [name, value] : stage.values)
            if (std::ranges::count(known, name) == 0 && reported.insert(name).second)
                diagnostics.push_back({compiled[0].program->declares(name)
                                           ? fmt::format("a stage sets '{}', which cannot change during growth", name)
                                           : fmt::format("a stage sets '{}', which is not a param of the rules{}", name,
                                                         didYouMean(name, known)),
                                       {},
                                       Severity::Warning});
}

void warnOfUnknownOrgans(const StageGraph& stages, std::span<const CompiledSpecies> compiled,
                         Diagnostics& diagnostics) {
    std::vector<std::string> known;
    for (const CompiledSpecies& species : compiled)
        std::ranges::transform(species.program->organs, std::back_inserter(known), &lsys::OrganDecl::name);
    for (const Stage& stage : stages.nodes)
        for (const std::string& name : splitOrganNames(stage.organs))
            if (std::ranges::count(known, name) == 0)
                diagnostics.push_back({fmt::format("a stage harvests '{}', which is not an organ of the rules{}", name,
                                                   didYouMean(name, known)),
                                       {},
                                       Severity::Warning});
}

SurroundingsProvider makeSurroundingsProvider(const PlantSpec& spec) {
    if (!spec.placement)
        return {};
    return [placement = *spec.placement, group = spec.group,
            member = spec.memberIndex](int step, const StepInputs& inputs, double metres, const std::stop_token& stop) {
        return placement.surroundingsAt(inputs.location, metres,
                                        group ? [=] { return group->findShadowCasters(member, step, stop); }
                                              : PlantPlacement::NeighbourQuery());
    };
}

} // namespace

SpeciesSource::SpeciesSource(const Species& species, const Project& project, std::span<const PlantEvent> events)
    : rules(species.rules), folder(species.assetFolder(project.folder)) {
    if (std::ranges::count(events, PlantEvent::Go, &PlantEvent::kind) > 0) {
        stages = species.stages;
    } else {
        const std::vector<const Stage*> path = species.stages.activePath();
        for (auto node = path.begin(); node != path.end(); ++node)
            // The links to keep lead to the next node, or back.
            std::erase_if(stages.nodes.emplace_back(**node).next, [&](int next) {
                return std::none_of(path.begin(), node + std::min<std::ptrdiff_t>(2, path.end() - node),
                                    [next](const Stage* other) { return other->id == next; });
            });
    }
    for (Stage& stage : stages.nodes) {
        stage.name.clear();
        stage.position = {0, 0};
        if (stage.kind == StageKind::Morph && !project.findSpecies(stage.species))
            stage = {
                .id = stage.id, .steps = 0, .seconds = stage.seconds, .repeats = stage.repeats, .next = stage.next};
    }
}

PlantSpec::PlantSpec(const Species& species, const Project& project, std::int64_t ownSeed,
                     std::vector<PlantEvent> timed)
    : sources{{species, project, timed}}, seed(ownSeed),
      season(project.season.time), events{.timed = std::move(timed)} {
    for (const Stage& stage : std::vector(sources[0].stages.nodes))
        if (const Species* other = project.findMorphTarget(stage))
            sources.emplace_back(*other, project).id = other->id;
}

PlantSpec::PlantSpec(const Plant& plant, const Project& project)
    : PlantSpec(*project.findSpecies(plant.species), project, plant.seed, plant.events) {
    events.cuts = plant.cuts;
    edits = plant.edits;
}

bool PlantSpec::isSamePlantAs(const PlantSpec& other) const {
    return sources[0].folder == other.sources[0].folder && seed == other.seed && season == other.season &&
           maxSlope == other.maxSlope && placement == other.placement && group == other.group &&
           memberIndex == other.memberIndex;
}

Checked<PlantModel> createPlantModel(const PlantSpec& spec, const GrowthOptions& options, AssetLoading loading,
                                     std::vector<FileStamp>* stamps) {
    Checked<PlantModel> result;
    std::vector<CompiledSpecies> compiled;
    for (const SpeciesSource& source : spec.sources) {
        auto [program, diagnostics] = lsys::compile(source.rules);
        ExternalAssets assets = program && loading == AssetLoading::Load
                                    ? loadExternalAssets(**program, source.folder, diagnostics, stamps)
                                    : ExternalAssets{.textures = sharedTextureCache()};
        if (compiled.empty())
            result.diagnostics = diagnostics;
        else if (!program)
            result.diagnostics.push_back(
                {"the species that this one changes into has errors in its rules; fix them first"});
        if (!program)
            return result;
        compiled.push_back({.program = *program,
                            .stages = source.stages,
                            .assets = std::move(assets),
                            .referenceStages = source.referenceStages,
                            .id = source.id,
                            .edits = spec.edits});
    }
    warnOfUnknownParams(spec.sources[0].stages, compiled, result.diagnostics);
    warnOfUnknownOrgans(spec.sources[0].stages, compiled, result.diagnostics);

    lsys::StepParameters parameters{.seed = options.seed,
                                    .values = options.values,
                                    .season = spec.season,
                                    .surroundings = options.surroundings,
                                    .forceKeys = options.forceKeys};
    if (!parameters.seed && spec.seed != Plant::useRuleSeed)
        parameters.seed = spec.seed;
    const Result<> created = catchErrors([&] {
        result.value.emplace(std::move(compiled), parameters, spec.events, makeSurroundingsProvider(spec),
                             options.budget, spec.maxSlope);
    });
    if (!created)
        result.diagnostics.push_back(created.error());
    return result;
}

PlantModel createPlantModelOrThrow(const PlantSpec& spec, const GrowthOptions& options, AssetLoading loading) {
    Checked<PlantModel> model = createPlantModel(spec, options, loading);
    if (!model.value)
        throw Error(*std::ranges::find(model.diagnostics, Severity::Error, &Diagnostic::severity));
    return std::move(*model.value);
}

} // namespace sward
