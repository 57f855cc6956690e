#include "ui/actions/commands.h"
#include "ui/viewport/viewport.h"

#include <cmath>

namespace sward::ui {
namespace {

Command toolCommand(Toolbox& toolbox, Tool tool, const char* id, const QString& text, const QKeySequence& key) {
    return {.id = id,
            .text = text,
            .run = [&toolbox, tool] { toolbox.setTool(tool); },
            .keys = {key},
            .icon = id,
            .checked = [&toolbox, tool] { return toolbox.tool() == tool; }};
}

void scaleBrush(Toolbox& toolbox, double factor) {
    Brush brush = toolbox.brush();
    brush.radius = std::round(brush.radius * factor * 100) / 100;
    toolbox.setBrush(brush);
}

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

std::vector<Command> toolCommands(Toolbox& toolbox) {
    return {
        toolCommand(toolbox, Tool::Move, "move", "&Move Plants", {"V"}),
        toolCommand(toolbox, Tool::Paint, "paint", "&Paint Grass", {"B"}),
        toolCommand(toolbox, Tool::Erase, "erase", "&Erase Grass", {"E"}),
        {.id = "smaller-brush",
         .text = "&Smaller Brush",
         .run = [&] { scaleBrush(toolbox, 0.8); },
         .keys = {{"["}},
         .startsGroup = true},
        {"larger-brush", "&Larger Brush", [&] { scaleBrush(toolbox, 1.25); }, {{"]"}}},
    };
}

std::vector<Command> viewCommands(Workspace& workspace, Viewport& viewport) {
    Document& document = workspace.document;
    return {
        {"frame-selection", "&Frame Selection", [&] { viewport.frameSelection(); }, {{"F"}}, "frame"},
        {"frame-all", "Frame &Everything", [&] { viewport.frameEverything(); }, {{"Home"}}},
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
        {.id = "ground",
         .text = "&Ground and Grass",
         .run = [&] { workspace.live.showGround(!workspace.live.scene().showsGround); },
         .keys = {{"G"}},
         .icon = "terrain",
         .checked = [&] { return workspace.live.scene().showsGround; }},
    };
}

} // namespace sward::ui
