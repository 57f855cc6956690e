#include "core/authoring/controls.h"
#include "ui/properties/run_keeper.h"
#include "ui/properties/sheet.h"
#include "ui/state/workspace.h"

namespace sward::ui {
namespace {

using ReadStage = std::function<Stage()>;
using WriteStage = std::function<void(const Stage& changed, const PropertyInfo& info, bool continues)>;

/// A row that is made up on the spot, with the texts that it points to.
struct OwnRow {
    std::vector<std::string> texts;
    PropertyInfo info;
};

/// What the param is when the stage starts, on the active way or else in the rules.
double valueBefore(const StageGraph& graph, int id, const std::string& name, double value) {
    StageGraph through = graph;
    if (!through.find(id) || !through.activate(id))
        return value;
    for (const Stage* stage : through.activePath()) {
        if (stage->id == id)
            break;
        value = stage->values.contains(name) ? stage->values.at(name) : value;
    }
    return value;
}

Binding bindParam(Workspace& workspace, const authoring::ParamControl& param, const ReadStage& read,
                  const WriteStage& write) {
    const auto row = std::make_shared<OwnRow>(OwnRow{{param.name, "param-" + param.name, param.remark}});
    row->info = {.label = row->texts[0],
                 .range = param.bounded ? Range{param.least, param.most} : Range{-1e9, 1e9},
                 .step = param.whole ? 1 : std::pow(10.0, 1 - param.decimals()),
                 .tooltip = row->texts[2],
                 .group = "Params from here on",
                 .key = row->texts[1],
                 .kind = param.whole ? PropertyKind::Whole : PropertyKind::Number};
    const auto inherited = [&workspace, row, read, own = param.value] {
        return valueBefore(workspace.stages(), read().id, row->texts[0], own);
    };
    return {&row->info,
            [=] { return read().values.contains(row->texts[0]) ? read().values.at(row->texts[0]) : inherited(); },
            [=](const PropertyValue& value, bool continues) {
                Stage stage = read();
                if ((stage.values[row->texts[0]] = std::get<double>(value)) == inherited())
                    stage.values.erase(row->texts[0]);
                write(stage, row->info, continues);
            }};
}

Binding bindSpecies(const Project& project, const ReadStage& read, const WriteStage& write) {
    const auto row = std::make_shared<OwnRow>(OwnRow{{"none"}});
    std::vector<int> ids{0};
    for (const Species& species : project.species) {
        row->texts.push_back(species.name);
        ids.push_back(species.id);
    }
    row->info = {.label = "Species",
                 .choices = {row->texts.begin(), row->texts.end()},
                 .tooltip = "What the plant turns into.",
                 .key = "species",
                 .kind = PropertyKind::Choice};
    return {&row->info, [=] { return static_cast<double>(std::ranges::find(ids, read().species) - ids.begin()); },
            [=](const PropertyValue& value, bool continues) {
                Stage stage = read();
                stage.species = ids[static_cast<std::size_t>(std::get<double>(value))];
                write(stage, row->info, continues);
            }};
}

} // namespace

Sheet stageSheet(Workspace& workspace, int id) {
    const ReadStage read = [&workspace, id] {
        // The standard graph loses its stage when the rules come to say `steps: 0`.
        const StageGraph graph = workspace.stages();
        return graph.find(id) ? *graph.find(id) : Stage{.id = id, .steps = 0};
    };
    const WriteStage write = [&workspace, run = RunKeeper(workspace.document)](
                                 const Stage& changed, const PropertyInfo& info, bool continues) {
        workspace.editStages(
            labelOfChange(info),
            [&](StageGraph& graph) -> Result<> {
                if (!graph.find(changed.id))
                    return failure("that stage is gone");
                *graph.find(changed.id) = changed;
                return {};
            },
            run(continues));
    };

    const Stage stage = read();
    Sheet sheet{stage.isEvent() ? "Event" : "Stage", bindProperties(read, write)};
    if (stage.kind == StageKind::Seed)
        return {"Seed", sheet.bindings, "The seed grows the axiom out of nothing."};
    if (stage.kind == StageKind::Morph)
        sheet.bindings.insert(sheet.bindings.begin() + 1, bindSpecies(*workspace.document.project(), read, write));
    if (stage.kind == StageKind::Stage) {
        for (const authoring::ParamControl& param :
             authoring::controlsOf(authoring::Reading(workspace.document.activeSpecies()->rules)).params) {
            sheet.bindings.push_back(bindParam(workspace, param, read, write));
            sheet.actions = {"clear-values"};
        }
    }
    if (workspace.stages().isParched(id))
        sheet.note = "It grows nothing, since the drought before it goes on until a Water event.";
    if (std::ranges::count(workspace.stages().paths(1)[0], id) == 0)
        sheet.actions.push_back("activate");
    return sheet;
}

} // namespace sward::ui
