#include "app/cli/input.h"

#include "core/base/text.h"
#include "core/lsystem/controls/controls.h"
#include "core/lsystem/syntax/compiler.h"
#include "core/project_io/project_file.h"
#include "core/scene/plant_spec_builder.h"

#include <fmt/format.h>

#include <algorithm>

namespace sward::cli {
namespace {

/// Growth takes only numbers, and none that a material or an organ names. The other settings go into the rules.
void writeSettings(Project& project, const Arguments& arguments) {
    for (const auto& [name, text] : arguments.settings) {
        bool isUsed = arguments.growth.values.contains(name);
        for (Species& species : project.species) {
            const lsys::Controls controls = lsys::findControls(lsys::LexedRules(species.rules));
            const auto param = std::ranges::find(controls.params, name, &lsys::ParamControl::name);
            if (param == controls.params.end())
                continue;
            const Result<PropertyValue> value = param->parse(text);
            if (!value)
                throw UsageError("--set: " + value.error().message);
            if (param->isFixed || !param->isNumeric())
                species.rules = param->setTo(*value).appliedTo(species.rules);
            isUsed = true;
        }
        if (!isUsed)
            throw UsageError(fmt::format("--set: expected a number for '{}', but found '{}'", name, text));
    }
}

/// A param of that name hides the scene's season.
void setSeason(Project& project, const Arguments& arguments) {
    const auto given = arguments.growth.values.find("season");
    const auto declaresIt = [](const Species& species) {
        const auto program = lsys::compile(species.rules).value;
        return program && (*program)->declares("season");
    };
    if (given == arguments.growth.values.end() || std::ranges::any_of(project.species, declaresIt))
        return;
    if (given->second < 0 || given->second > 1)
        throw UsageError(fmt::format("--set: 'season' is from 0 to 1, but found {}", given->second));
    project.season.time = given->second;
    for (ShotKeyframe& key : project.shot.keys)
        key.season = ShotKeyframe().season;
}

Project load(const std::string& path, const Arguments& arguments) {
    Checked<Project> loaded = loadProject(path);
    std::ranges::for_each(loaded.diagnostics, report);
    if (!loaded.value)
        throw AlreadyReported();
    writeSettings(*loaded.value, arguments);
    setSeason(*loaded.value, arguments);
    return std::move(*loaded.value);
}

Error unknownNameError(std::string_view what, const std::string& name, const std::vector<std::string>& known) {
    const std::string hint = didYouMean(name, known);
    const std::string list = known.empty() ? "" : fmt::format("; it has: {}", fmt::join(known, ", "));
    return Error(fmt::format("this file has no {} named '{}'{}", what, name, hint.empty() ? list : hint));
}

template <class Named>
const Named& findNamed(const std::vector<Named>& items, const std::string& name, std::string_view what) {
    std::vector<std::string> names;
    for (const Named& item : items)
        if (names.emplace_back(item.name) == name)
            return item;
    throw unknownNameError(what, name, names);
}

} // namespace

Input::Input(const std::string& path, const Arguments& arguments)
    : path_(path), arguments_(arguments), fullProject_(load(path, arguments)), project_(fullProject_),
      isSinglePlant_(isRuleFile(path) || arguments.plant || (arguments.species && !arguments.layer)) {
    if (arguments.plant && (arguments.species || arguments.layer))
        throw UsageError("--plant cannot be combined with --species or --layer");
    if (arguments.plant && *arguments.plant >= fullProject_.plants.size())
        throw Error(fmt::format("there is no plants[{}]; this file has {}, counted from 0", *arguments.plant,
                                formatCount(fullProject_.plants.size(), "plant")));
    if (arguments.plant)
        project_ = isolatePlant(fullProject_, fullProject_.plants[*arguments.plant]);
    if (arguments.species)
        project_ = isolateSpecies(fullProject_, findNamed(fullProject_.species, *arguments.species, "species").id);
    if (arguments.layer) {
        project_.terrain = fullProject_.terrain;
        project_.site = fullProject_.site;
        project_.room = fullProject_.room;
        project_.paths = fullProject_.paths;
        project_.water = fullProject_.water;
        project_.materials = fullProject_.materials;
        project_.whole = std::make_shared<const Project>(fullProject_);
        project_.grass = {findNamed(fullProject_.grass, *arguments.layer, "grass layer")};
        project_.grass[0].hidden = false;
        if (!arguments.species) {
            project_ = isolateGrass(project_);
            std::stable_partition(project_.species.begin(), project_.species.end(),
                                  [&](const Species& each) { return each.id == project_.grass[0].species; });
        } else if (const Species* scatterSpecies = fullProject_.findSpecies(project_.grass[0].species);
                   scatterSpecies && !project_.findSpecies(scatterSpecies->id)) {
            project_.species.push_back(*scatterSpecies);
        }
    }
}

Diagnostic Input::locateError(Diagnostic diagnostic, const Species& species) const {
    return locateInFile(std::move(diagnostic), fullProject_, species, path_);
}

ExportPreset Input::preset() const {
    ExportPreset preset =
        arguments_.preset ? findNamed(fullProject_.exports, *arguments_.preset, "export preset") : ExportPreset();
    for (const auto& change : arguments_.presetChanges)
        change(preset);
    return preset;
}

void Input::narrowTo(const ExportPreset& preset) {
    if (preset.isSinglePlant() && !isSinglePlant_) {
        const int id = fullProject_.findSpecies(preset.species) ? preset.species : onlySpecies().id;
        if (preset.plant != 0 && plantOfPreset(fullProject_, {.species = id, .plant = preset.plant}).id != preset.plant)
            throw Error(fmt::format("the preset '{}' exports the plant of '{}' with the id {}, which no longer exists; "
                                    "choose another in the Export dialog, or with --plant",
                                    preset.name, fullProject_.findSpecies(id)->name, preset.plant));
        project_ = arguments_.preset ? isolatePlantOfPreset(fullProject_, {.species = id, .plant = preset.plant})
                                     : isolateSpecies(fullProject_, id);
        isSinglePlant_ = true;
    } else if (preset.subject == ExportSubject::Grass && !isSinglePlant_) {
        project_ = isolateGrass(project_);
    }
}

void Input::checkRules() const {
    bool failed = false;
    std::vector<std::string> settable{"season"};
    for (const Species& species : project_.species) {
        auto [program, diagnostics] = lsys::compile(species.rules);
        if (program)
            loadExternalAssets(**program, species.assetFolder(fullProject_.folder), diagnostics);
        for (const Diagnostic& diagnostic : diagnostics)
            report(locateError(diagnostic, species));
        failed = failed || !program;
        if (program && !species.stages.empty())
            for (const Diagnostic& warning :
                 createPlantModel({species, fullProject_}, {}, AssetLoading::Skip).diagnostics)
                if (warning.severity == Severity::Warning && warning.location.line == 0)
                    report(locateError(warning, species));
        for (const lsys::Global& global : program ? (*program)->globals : std::vector<lsys::Global>())
            if (global.isSettable && std::ranges::count(settable, global.name) == 0)
                settable.push_back(global.name);
        for (const lsys::ParamControl& param : lsys::findControls(lsys::LexedRules(species.rules)).params)
            if (param.isFixed)
                settable.push_back(param.name);
    }
    if (failed)
        throw AlreadyReported();
    for (const auto& [name, value] : arguments_.growth.values)
        if (std::ranges::count(settable, name) == 0)
            throw unknownNameError("param", name, settable);
}

const Species& Input::onlySpecies() const {
    if (species().size() > 1)
        throw UsageError(fmt::format("this project has {} species; name one, as in --species '{}'", species().size(),
                                     species()[0].name));
    if (species().empty())
        throw Error("this project has no species");
    return species()[0];
}

PlantSpec Input::specOf(const Species& species) const {
    if (!arguments_.plant)
        return {species, fullProject_};
    const Project& project = *project_.surroundings;
    return PlantSpecBuilder().build(project, arguments_.growth).specOf(project.plants.size() - 1);
}

void Input::withModel(const Species& species, const PlantSpec& spec,
                      const std::function<void(PlantModel&)>& work) const {
    const Result<> done = catchErrors([&] {
        PlantModel model = createPlantModelOrThrow(spec, arguments_.growth);
        work(model);
    });
    if (!done)
        throw Error(locateError(done.error(), species));
}

} // namespace sward::cli
