#include "core/lsystem/controls/controls.h"
#include "ui/panes/properties/property_sheet.h"
#include "ui/state/workspace.h"
#include "ui/util/qt_text.h"

#include <fmt/format.h>

namespace sward::ui {
namespace {

using ReadStage = std::function<Stage()>;
using WriteStage = std::function<void(const Stage& changed, const PropertyInfo& info, bool continues)>;

/// The param's value on entering stage `id`: the last override earlier on its path, or else the rules' `value`.
double inheritedValue(const StageGraph& graph, int id, const std::string& name, double value) {
    StageGraph activated = graph;
    if (!activated.find(id) || !activated.activate(id))
        return value;
    for (const Stage* stage : activated.activePath()) {
        if (stage->id == id)
            break;
        value = stage->values.contains(name) ? stage->values.at(name) : value;
    }
    return value;
}

Binding bindParam(Workspace& workspace, const lsys::ParamControl& param, const ReadStage& read,
                  const WriteStage& write) {
    const std::string name = param.name;
    // Looked up on each call, because the field outlives edits of the rules.
    const auto inherited = [&workspace, name, read] {
        const std::vector<lsys::ParamControl>& params = workspace.activeControls().params;
        const auto found = std::ranges::find(params, name, &lsys::ParamControl::name);
        return inheritedValue(workspace.stages(), read().id, name, found == params.end() ? 0 : found->value);
    };
    const auto value = [=] { return read().values.contains(name) ? read().values.at(name) : inherited(); };
    // The field must not clamp or round a value that comes from the rules or a stage.
    const double shown = value();
    const auto info = ownedCopy(
        {.label = param.label.empty() ? name : param.label,
         .unit = param.unit,
         .range = param.bounds ? Range{std::min(param.min, shown), std::max(param.max, shown)} : Range{-1e12, 1e12},
         .step = param.isInteger ? 1 : std::pow(10.0, 1 - param.decimals()),
         .choices = {param.choices.begin(), param.choices.end()},
         .tooltip = param.comment,
         .group = "Parameter overrides",
         .key = "param-" + name,
         .kind = !param.isNumeric()                              ? param.kind
                 : param.isInteger && shown == std::round(shown) ? PropertyKind::Integer
                                                                 : PropertyKind::Number});
    return {info, value, [=](const PropertyValue& changed, bool continues) {
                Stage stage = read();
                if ((stage.values[name] = std::get<double>(changed)) == inherited())
                    stage.values.erase(name);
                write(stage, *info, continues);
            }};
}

Binding bindTargetSpecies(const Project& project, const ReadStage& read, const WriteStage& write) {
    return bindSpecies(
        project, "none", "The species that the plant changes into.", [=] { return read().species; },
        [=](int species, const PropertyInfo& info) {
            Stage stage = read();
            stage.species = species;
            write(stage, info, false);
        });
}

/// Offers `names` in place of a text field. A value that is not among them is listed too, so that it is not lost.
void chooseFromList(std::vector<Binding>& bindings, std::string_view key, std::vector<std::string> names) {
    const auto text = std::ranges::find(bindings, key, [](const Binding& binding) { return binding.info->key; });
    if (text == bindings.end())
        return;
    std::vector<std::string> labels = names;
    if (const auto current = std::get<std::string>(text->get()); std::ranges::count(names, current) == 0) {
        names.push_back(current);
        labels.push_back(current + " (missing)");
    }
    std::ranges::replace(labels, std::string(), std::string("None"));
    PropertyInfo info = *text->info;
    info.kind = PropertyKind::Choice;
    info.choices = info.choiceLabels = {labels.begin(), labels.end()};
    *text = {ownedCopy(info),
             [names, get = text->get] {
                 return static_cast<double>(std::ranges::find(names, std::get<std::string>(get())) - names.begin());
             },
             [names, set = text->set](const PropertyValue& index, bool continues) {
                 set(names[static_cast<std::size_t>(std::get<double>(index))], continues);
             }};
}

/// The declared organs, and then the built-in ones that they do not replace.
std::vector<std::string> organNamesOf(const lsys::Controls& controls) {
    std::vector<std::string> names;
    names.reserve(controls.organs.size());
    for (const lsys::OrganControl& organ : controls.organs)
        names.push_back(organ.declaration.name);
    for (const lsys::OrganDecl& organ : lsys::builtInOrgans())
        if (std::ranges::count(names, organ.name) == 0)
            names.push_back(organ.name);
    return names;
}

void offerNamesOfRules(std::vector<Binding>& bindings, const lsys::Controls& controls) {
    std::vector<std::string> tables{""};
    tables.insert(tables.end(), controls.tables.begin(), controls.tables.end());
    chooseFromList(bindings, "table", tables);
    std::vector<std::string> quantities{"water", "light", "age"};
    const auto add = [&](const std::string& name) {
        if (std::ranges::count(quantities, name) == 0)
            quantities.push_back(name);
    };
    for (const lsys::ParamControl& param : controls.params)
        add(param.name);
    std::ranges::for_each(organNamesOf(controls), add);
    chooseFromList(bindings, "quantity", quantities);
}

/// The Rules pane warns of an unknown organ too, but only one layout shows it.
QString harvestNote(const Stage& stage, Workspace& workspace) {
    const std::vector<std::string> known = organNamesOf(workspace.activeControls());
    std::vector<std::string> grown;
    std::ranges::transform(workspace.grownOrgans(), std::back_inserter(grown), &lsys::OrganDecl::name);
    std::string note;
    for (const std::string& name : splitOrganNames(stage.organs)) {
        if (std::ranges::count(known, name) == 0)
            note += fmt::format("This species has no organ “{}”. ", name);
        else if (!grown.empty() && std::ranges::count(grown, name) == 0)
            note += fmt::format("There is no “{}” to harvest. ", name);
    }
    return toQt(grown.empty() ? note : fmt::format("{}The plant has these organs: {}.", note, fmt::join(grown, ", ")));
}

} // namespace

PropertySheet stageSheet(Workspace& workspace, int id) {
    const ReadStage read = [&workspace, id] {
        // The default stage graph loses its stage when the rules change to `steps: 0`.
        const StageGraph graph = workspace.stages();
        return graph.find(id) ? *graph.find(id) : Stage{.id = id, .steps = 0};
    };
    const WriteStage write = [&workspace, mergeId = MergeIdTracker(workspace.document)](
                                 const Stage& changed, const PropertyInfo& info, bool continues) {
        workspace.editStages(
            undoLabelFor(info),
            [&](StageGraph& graph) {
                if (!graph.find(changed.id))
                    throw Error("that stage no longer exists");
                *graph.find(changed.id) = changed;
            },
            mergeId(continues));
    };

    const Stage stage = read();
    PropertySheet sheet{stage.isEvent() ? "Event" : "Stage", bindProperties(read, write)};
    if (!workspace.stages().find(id) || workspace.stages().withoutLoops().find(id)->next == stage.next)
        std::erase_if(sheet.bindings, [](const Binding& binding) { return binding.info->key == "repeats"; });
    offerNamesOfRules(sheet.bindings, workspace.activeControls());
    if (stage.kind == StageKind::Wait)
        sheet.note = "The timeline shows a wait for its duration. To try it as in a game, use Play Mode.";
    if (stage.kind == StageKind::Harvest)
        sheet.note = harvestNote(stage, workspace);
    if (stage.kind == StageKind::Seed)
        return {"Seed", sheet.bindings, "The seed stage scales the initial shape up from zero."};
    if (stage.kind == StageKind::Morph)
        sheet.bindings.insert(sheet.bindings.begin() + 1,
                              bindTargetSpecies(*workspace.document.project(), read, write));
    if (stage.appliesRules()) {
        for (const lsys::ParamControl& param : workspace.activeControls().params) {
            if (param.isFixed)
                continue;
            sheet.bindings.push_back(bindParam(workspace, param, read, write));
            sheet.actions = {"clear-values"};
        }
    }
    if (workspace.stages().isStoppedByDrought(id))
        sheet.note = "Nothing grows in this stage, because an earlier drought lasts until a Water event.";
    if (std::ranges::count(workspace.stages().paths(1)[0], id) == 0)
        sheet.actions.push_back("activate");
    return sheet;
}

} // namespace sward::ui
