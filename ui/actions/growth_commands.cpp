#include "ui/actions/commands.h"
#include "ui/state/workspace.h"

#include <cmath>

namespace sward::ui {
namespace {

constexpr double frameSeconds = 1.0 / 30;

/// To the active plant's next or last whole age; where it has none, to that end of the ruler.
void stepAge(Workspace& workspace, int direction) {
    Playhead& playhead = workspace.playhead;
    const Growth* growth = workspace.live.activeGrowth();
    if (!growth)
        return playhead.seek(std::round(playhead.time()) + direction);
    const Plant plant = workspace.document.activePlant();
    double nearest = direction > 0 ? playhead.duration() : 0;
    for (const double own : growth->course->wholeAges())
        if (const double time = plant.sceneTime(own);
            direction * (time - playhead.time()) > 1e-6 && direction * time < direction * nearest)
            nearest = time;
    playhead.seek(nearest);
}

void toggleComparison(Toolbox& toolbox) {
    ViewOptions view = toolbox.view();
    view.compare = !view.compare;
    toolbox.setView(view);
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
        {.id = "faster",
         .text = "Play Fas&ter",
         .run = [&] { playhead.setSpeed(std::min(playhead.speed() * 2, 8.0)); },
         .keys = {{"."}},
         .startsGroup = true},
        {"slower", "Play Sl&ower", [&] { playhead.setSpeed(std::max(playhead.speed() / 2, 0.25)); }, {{","}}},
        {.id = "compare",
         .text = "&Compare the Ways",
         .run = [&] { toggleComparison(workspace.toolbox); },
         .keys = {{"K"}},
         .icon = "compare",
         .enabled = [&] { return document.activeSpecies() != nullptr; },
         .checked = [&] { return workspace.toolbox.view().compare; },
         .startsGroup = true},
    };
}

} // namespace sward::ui
