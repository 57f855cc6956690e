#include "core/base/text.h"
#include "core/edit/stage_graph_edits.h"
#include "ui/state/workspace.h"
#include "ui/util/qt_text.h"
#include "ui/window/commands/commands.h"

#include <array>

namespace sward::ui {
namespace {

/// Inserts after the selected node or into the selected link; otherwise appends to the active path.
void addStage(Workspace& workspace, Stage stage) {
    if (stage.kind == StageKind::Harvest)
        for (const lsys::OrganDecl& organ : workspace.grownOrgans())
            if (organ.form == lsys::OrganForm::Ball)
                stage.organs = organ.name;
    const Selection selected = workspace.document.selection();
    int id = 0;
    workspace.editStages("Add stage", [&](StageGraph& graph) {
        if (selected.kind == Selection::Link)
            graph.setActivePath(std::array{selected.id, selected.subId});
        // The seed node is selected automatically after a deletion, so it does not count as an insertion point.
        const bool isPlaced = selected.kind == Selection::Link ||
                              (selected.kind == Selection::Stage && graph.find(selected.id)->kind != StageKind::Seed);
        id = isPlaced ? graph.addAfter(selected.id, stage) : graph.append(stage);
    });
    workspace.document.select({Selection::Stage, id});
}

void copySelectedStages(Workspace& workspace) {
    workspace.plantClipboard = {};
    workspace.stageClipboard = copyStages(workspace.stages(), workspace.document.selectedStages());
    Q_EMIT workspace.document.statusMessage(
        workspace.stageClipboard.empty()
            ? "The seed cannot be copied."
            : "Copied " + toQt(formatCount(workspace.stageClipboard.size(), "stage")) + ".");
}

void pasteClipboardStages(Workspace& workspace) {
    if (workspace.stageClipboard.empty())
        return workspace.document.reportError({"copy some stages first"});
    for (Stage& stage : workspace.stageClipboard)
        stage.species = workspace.document.project()->findSpecies(stage.species) ? stage.species : 0;
    std::vector<int> ids;
    workspace.editStages("Paste stages",
                         [&](StageGraph& graph) { ids = pasteStages(graph, workspace.stageClipboard); });
    workspace.document.selectStages(ids);
}

void activateSelection(Workspace& workspace) {
    const Selection selected = workspace.document.selection();
    workspace.editStages("Set active variation", [&](StageGraph& graph) {
        orThrow(graph.activate(selected.id));
        if (selected.kind == Selection::Link)
            orThrow(graph.link(selected.id, selected.subId));
    });
}

void clearValues(Workspace& workspace) {
    workspace.editStages("Clear parameter overrides", [&](StageGraph& graph) {
        for (const int id : workspace.document.selectedStages())
            if (Stage* stage = graph.find(id))
                stage->values.clear();
    });
}

void resetStages(Document& document) {
    document.edit("Reset stages",
                  [&](Project& project) { project.findSpecies(document.activeSpecies()->id)->stages = {}; });
}

} // namespace

std::vector<Command> stageCommands(Workspace& workspace) {
    Document& document = workspace.document;
    const auto hasSpecies = [&] { return document.activeSpecies() != nullptr; };
    const auto hasStage = [&] { return !document.selectedStages().empty(); };

    std::vector<Command> commands;
    for (const StagePreset& preset : stagePresets())
        commands.push_back({.info = {"add-" + toQt(preset.stage.name).toLower(), "Add " + toQt(preset.stage.name),
                                     toQt(preset.help), "", commands.empty() ? "plus" : nullptr},
                            .run = [&] { addStage(workspace, preset.stage); },
                            .enabled = hasSpecies});
    commands.insert(
        commands.end(),
        {
            {.info = {"add-branch", "Add Stage as &Branch",
                      "Add a stage as an alternative to what follows the selected one"},
             .run = [&] { workspace.addBranch({}); },
             .enabled = hasStage},
            {.info = {"copy-stages", "&Copy Stages", "Copy the selected stages"},
             .run = [&] { copySelectedStages(workspace); },
             .enabled = hasStage,
             .startsGroup = true},
            {.info = {"paste-stages", "&Paste Stages", "Add the copied stages to this species"},
             .run = [&] { pasteClipboardStages(workspace); },
             .enabled = hasSpecies},
            {.info = {"activate", "Set &Active Variation", "Use the variation that passes through the selected stage"},
             .run = [&] { activateSelection(workspace); },
             .enabled = [&] { return document.selection().isInStageGraph(); }},
            {.info = {"clear-values", "Clear Pa&rameter Overrides",
                      "Use the rules' parameter values in the selected stages"},
             .run = [&] { clearValues(workspace); },
             .enabled = hasStage},
            {.info = {"tidy", "Au&to-Arrange Stages", "Arrange the stages in rows", "", "tidy"},
             .run = [&] { workspace.editStages("Arrange stages", autoLayout); },
             .enabled = hasSpecies,
             .startsGroup = true},
            {.info = {"reset-stages", "Reset &Stages",
                      "Replace the stages with a single one that runs all the rules' steps"},
             .run = [&] { resetStages(document); },
             .enabled = [&] { return document.activeSpecies() && !document.activeSpecies()->stages.empty(); }},
        });
    return commands;
}

} // namespace sward::ui
