#include "ui/actions/commands.h"
#include "ui/state/workspace.h"

#include <cmath>

namespace sward::ui {
namespace {

constexpr double frameSeconds = 1.0 / 30;

/// To the active plant's next or last whole age; where it has none, to that end of the ruler.
void stepAge(Workspace& workspace, int direction) {
    Playhead& playhead = workspace.playhead;
    const Species* species = workspace.document.activeSpecies();
    if (!species)
        return playhead.seek(std::round(playhead.time()) + direction);
    const Plant plant = workspace.document.activePlant();
    const std::optional<double> next =
        workspace.live.garden().scheduleOf(*species).wholeAgeBeside(plant.ownTime(playhead.time()), direction);
    playhead.seek(next ? plant.sceneTime(*next) : direction * playhead.duration());
}

void appendStage(Workspace& workspace) {
    int id = 0;
    workspace.editStages("Add stage", [&](StageGraph& graph) { return attempt([&] { id = graph.append(); }); });
    workspace.document.select({Selection::Stage, id});
}

void dropStages(Document& document) {
    document.edit("Reset stages",
                  [&](Project& project) { project.findSpecies(document.activeSpecies()->id)->stages = {}; });
}

} // namespace

std::vector<Command> growthCommands(Workspace& workspace) {
    Playhead& playhead = workspace.playhead;
    Document& document = workspace.document;
    return {
        {.id = "play",
         .text = "&Play or Pause",
         .run = [&] { playhead.setPlaying(!playhead.playing()); },
         .keys = {{"Space"}},
         .icon = "play"},
        {.id = "loop",
         .text = "&Loop",
         .run = [&] { playhead.setLooping(!playhead.looping()); },
         .icon = "loop",
         .checked = [&] { return playhead.looping(); }},
        {.id = "previous-step",
         .text = "Step &Back",
         .run = [&] { stepAge(workspace, -1); },
         .keys = {{"Left"}},
         .icon = "previous",
         .startsGroup = true},
        {"next-step", "Step &Forward", [&] { stepAge(workspace, 1); }, {{"Right"}}, "next"},
        {"previous-frame", "Frame Back", [&] { playhead.seek(playhead.time() - frameSeconds); }, {{"Shift+Left"}}},
        {"next-frame", "Frame Forward", [&] { playhead.seek(playhead.time() + frameSeconds); }, {{"Shift+Right"}}},
        {"to-start", "Go to the &Start", [&] { playhead.seek(0); }, {{"Ctrl+Left"}}, "start"},
        {"to-end", "Go to the &End", [&] { playhead.seek(playhead.duration()); }, {{"Ctrl+Right"}}, "end"},
        {.id = "add-stage",
         .text = "&Add Stage",
         .run = [&] { appendStage(workspace); },
         .icon = "plus",
         .enabled = [&] { return document.activeSpecies() != nullptr; },
         .startsGroup = true},
        {.id = "reset-stages",
         .text = "&Reset Stages to the Rules' Steps",
         .run = [&] { dropStages(document); },
         .enabled = [&] { return document.activeSpecies() && !document.activeSpecies()->stages.empty(); }},
    };
}

} // namespace sward::ui
