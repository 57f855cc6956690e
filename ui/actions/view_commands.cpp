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
    Toolbox& toolbox = workspace.toolbox;
    // A switch is turned over, and a choice is made.
    const auto option = [&]<class Value>(const char* id, const QString& text, Value ViewOptions::*member, Value value,
                                         bool startsGroup = false) {
        const auto run = [&, member, value] {
            ViewOptions view = toolbox.view();
            if constexpr (std::is_same_v<Value, bool>)
                view.*member = !(view.*member);
            else
                view.*member = value;
            toolbox.setView(view);
        };
        return Command{.id = id,
                       .text = text,
                       .run = run,
                       .checked = [&, member, value] { return toolbox.view().*member == value; },
                       .startsGroup = startsGroup};
    };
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
        {"keep-view", "&Set the Camera to This View", [&] { keepView(document, viewport.camera()); }},
        {.id = "breeze",
         .text = "&Wind While Paused",
         .run = [&] { viewport.setBreezy(!viewport.breezy()); },
         .icon = "wind",
         .checked = [&] { return viewport.breezy(); },
         .startsGroup = true},
        option("wind-overlay", "Wind &Arrows", &ViewOptions::wind, true),
        {.id = "ground",
         .text = "&Ground and Grass",
         .run = [&] { workspace.live.showGround(!workspace.live.scene().showsGround); },
         .keys = {{"G"}},
         .icon = "terrain",
         .checked = [&] { return workspace.live.scene().showsGround; }},
        option("grid", "Gr&id", &ViewOptions::grid, true),
        option("figure", "Figure of 1.8 &m", &ViewOptions::figure, true),
        option("counts", "&Triangles and Frame Time", &ViewOptions::counts, true),
        option("shaded", "Shaded", &ViewOptions::style, Style::Shaded, true),
        option("plain", "Plain", &ViewOptions::style, Style::Plain),
        option("wireframe", "Wireframe", &ViewOptions::style, Style::Wireframe),
        option("skeleton", "Skeleton", &ViewOptions::style, Style::Skeleton),
        option("high-quality", "High Quality", &ViewOptions::fineness, Fineness::High, true),
        option("medium-quality", "Medium Quality", &ViewOptions::fineness, Fineness::Medium),
        option("low-quality", "Low Quality", &ViewOptions::fineness, Fineness::Low),
    };
}

} // namespace sward::ui
