#include "ui/actions/commands.h"
#include "ui/viewport/viewport.h"

#include <cmath>

namespace sward::ui {
namespace {

void keepView(Document& document, const Camera& view) {
    document.edit("Set camera", [&](Project& project) {
        const auto inMillimetres = [](glm::dvec3 point) { return glm::round(point * 1000.0) / 1000.0; };
        Camera camera = project.camera.value_or(Camera());
        camera.eye = inMillimetres(view.eye);
        camera.target = inMillimetres(view.target);
        camera.fov = view.fov;
        project.camera = camera;
    });
}

} // namespace

std::vector<Command> viewCommands(Workspace& workspace, Viewport& viewport) {
    Document& document = workspace.document;
    return {
        {"frame-selection", "&Frame Selection", [&] { viewport.frameSelection(); }, {{"F"}}, "frame"},
        {"frame-all", "Frame &Everything", [&] { viewport.frameEverything(); }, {{"Home"}}},
        {.id = "whole-pixels",
         .text = "Zoom to Whole &Pixels",
         .run = [&] { viewport.zoomToWholePixels(); },
         .keys = {{"1"}},
         .enabled = [&] { return document.project()->room.has_value(); }},
        {.id = "camera-view",
         .text = "&Look Through the Camera",
         .run = [&] { viewport.setCamera(document.project()->camera.value_or(Camera())); },
         .keys = {{"0"}},
         .icon = "camera",
         .enabled = [&] { return document.project()->camera.has_value(); },
         .startsGroup = true},
        {"keep-view", "&Set the Camera to This View", [&] { keepView(document, viewport.view().camera); }},
        {.id = "breeze",
         .text = "&Wind While Paused",
         .run = [&] { viewport.setBreezy(!viewport.breezy()); },
         .icon = "wind",
         .checked = [&] { return viewport.breezy(); },
         .startsGroup = true},
        {.id = "wind-overlay",
         .text = "Wind &Arrows",
         .run = [&] { workspace.toolbox.showWind(!workspace.toolbox.showsWind()); },
         .checked = [&] { return workspace.toolbox.showsWind(); }},
        {.id = "ground",
         .text = "&Ground and Grass",
         .run = [&] { workspace.live.showGround(!workspace.live.scene().showsGround); },
         .keys = {{"G"}},
         .icon = "terrain",
         .checked = [&] { return workspace.live.scene().showsGround; }},
    };
}

} // namespace sward::ui
