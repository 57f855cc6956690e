#include "tests/support/plant_fixtures.h"

#include "core/files/files.h"
#include "core/files/json_text.h"
#include "core/lsystem/controls/control_values.h"
#include "core/lsystem/syntax/compiler.h"
#include "core/project_io/project_file.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace sward::test {

Result<PlantBuilder> tryBuilder(std::string_view rules, lsys::StepParameters stepParameters) {
    const auto compiled = lsys::compile(rules);
    if (!compiled.value)
        return tl::unexpected(*std::ranges::find(compiled.diagnostics, Severity::Error, &Diagnostic::severity));
    return catchErrors([&] {
        const GrowthPlan plan{.lastStep = orThrow(lsys::bindEnvironment(**compiled.value, stepParameters, 0)).steps};
        return PlantBuilder(DerivationCache(*compiled.value, std::move(stepParameters), plan, {}, {}), plan,
                            {.textures = sharedTextureCache()});
    });
}

PlantBuilder builderOf(std::string_view rules, lsys::StepParameters stepParameters) {
    return orThrow(tryBuilder(rules, std::move(stepParameters)));
}

StageGraph graphOf(const std::vector<Stage>& stages) {
    StageGraph graph = StageGraph::standard(0);
    for (const Stage& stage : stages)
        graph.append(stage);
    return graph;
}

PlantModel plantModelOf(const std::string& rules, const StageGraph& stages, const PlantEvents& events) {
    PlantSpec spec({.rules = rules, .stages = stages}, {});
    spec.events = events;
    return createPlantModelOrThrow(spec, {.forceKeys = true});
}

PlantModel plantModelIn(const Project& project, std::size_t plant) {
    return createPlantModelOrThrow(PlantSpecBuilder().build(project).specOf(plant), {});
}

Project inputProject(const std::string& name, int version) {
    const std::string path = "tests/fixtures/inputs/" + name + ".sward.json";
    Json json = Json::parse(orThrow(readFile(path, 1'000'000, "1 MB")));
    json["version"] = version;
    return projectFromText(json.dump(), path, MissingFiles::Fail).value.value();
}

Bounds grownBoundsOf(const Project& project, std::size_t plant) {
    PlantModel model = plantModelIn(project, plant);
    return boundsOf(orThrow(model.buildStaticMesh(model.timeline().end())).posedVertices(0));
}

std::vector<StemSegment> segmentsAt(PlantModel& model, double time) {
    return orThrow(model.segments(model.timeline().positionAt(time)));
}

double lengthOf(std::span<const StemSegment> segments) {
    double length = 0;
    for (const StemSegment& segment : segments)
        length += glm::distance(segment.from, segment.to);
    return length;
}

std::vector<std::string> librarySpecies() {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator("samples/species"))
        if (entry.path().extension() == ".lsys")
            names.push_back(entry.path().stem().string());
    std::ranges::sort(names);
    std::set<lsys::ControlNames> templates;
    std::erase_if(names, [&](const std::string& name) {
        const lsys::Controls controls = lsys::findControls(lsys::LexedRules(libraryRules(name)));
        return !controls.params.at(0).group.empty() && !templates.insert(lsys::namesOf(controls)).second;
    });
    return names;
}

std::string libraryRules(const std::string& name) {
    return orThrow(readRuleFile("samples/species/" + name + ".lsys"));
}

Result<std::string> wordAt(PlantBuilder& builder, int step) {
    return catchErrors([&] {
        std::string text;
        printWord(builder.derivations().derivation(step)->word, builder.program(),
                  [&](std::string_view chunk) { text += chunk; });
        return text;
    });
}

std::string wordOf(std::string_view rules, lsys::StepParameters stepParameters) {
    const Result<std::string> word = catchErrors([&] {
        PlantBuilder builder = builderOf(rules, std::move(stepParameters));
        return orThrow(wordAt(builder, builder.ruleSteps()));
    });
    return word ? *word : describe(word.error());
}

} // namespace sward::test
