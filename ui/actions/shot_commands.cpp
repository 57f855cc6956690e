#include "core/scene/film.h"
#include "ui/actions/commands.h"
#include "ui/files/exports.h"
#include "ui/viewport/viewport.h"

namespace sward::ui {
namespace {

void showFrame(Toolbox& toolbox, bool shown) {
    ViewOptions view = toolbox.view();
    view.shot = shown;
    toolbox.setView(view);
}

/// It takes the place of one at the same moment, and keeps the sun and the wind that the shot has there.
void keyTheView(Workspace& workspace, const Camera& camera) {
    const auto tidied = [](auto value) { return glm::round(value * 1000.0) / 1000.0; };
    const double time = tidied(workspace.playhead.time());
    std::ptrdiff_t index = 0;
    workspace.document.edit("Set key", [&](Project& project) {
        Shot& shot = project.shot;
        const double end = shot.endWithin(workspace.playhead.duration(), project.wind);
        const ShotKey shown = shotAt(project, time, workspace.playhead.duration(), camera);
        auto key = std::ranges::find(shot.keys, time, &ShotKey::time);
        if (key == shot.keys.end())
            key = shot.keys.insert(
                std::ranges::find_if(shot.keys, [&](const ShotKey& other) { return other.time > time; }),
                {.time = time, .hour = tidied(shown.hour), .wind = tidied(shown.wind)});
        // The turntable will turn it, so it is stored turned back.
        const Shot back{.from = shot.from, .turns = project.room ? 0 : -shot.turns};
        key->eye = tidied(back.at(time, end, {.eye = camera.eye, .target = camera.target}).eye);
        key->target = tidied(camera.target);
        key->fov = tidied(camera.fov);
        index = key - shot.keys.begin();
    });
    workspace.document.select({Selection::ShotKey, static_cast<int>(index)});
    showFrame(workspace.toolbox, true);
}

} // namespace

std::vector<Command> shotCommands(Workspace& workspace, const Viewport& viewport, Exports& exports) {
    return {
        {.id = "shot-frame",
         .text = "Look Through the Shot's &Frame",
         .run = [&] { showFrame(workspace.toolbox, !workspace.toolbox.view().shot); },
         .keys = {{"Shift+C"}},
         .icon = "film",
         .checked = [&] { return workspace.toolbox.view().shot; }},
        {.id = "shot-key",
         .text = "Set a &Key to This View",
         .run = [&] { keyTheView(workspace, viewport.camera()); },
         .keys = {{"Shift+K"}},
         .icon = "key"},
        {.id = "timelapse",
         .text = "Export a &Timelapse…",
         .run = [&] { exports.ask(true); },
         .enabled = [&] { return !exports.running(); },
         .startsGroup = true},
    };
}

} // namespace sward::ui
