#pragma once

#include "core/edit/handles.h"
#include "render/frame.h"
#include "ui/state/workspace.h"
#include "ui/viewport/gesture.h"

namespace sward::ui {

/// The outline of something that a click can select.
struct Outlined {
    Selection selection;
    std::vector<glm::vec3> line;
};

/// Laid on the ground, with points enough to follow the hills.
std::vector<glm::vec3> draped(const std::vector<glm::vec2>& line, const Ground& ground);

/// Of the active layer's areas, the paths and the tramplers' ways, laid on the ground.
std::vector<Outlined> outlinesOf(const Workspace& workspace);

std::vector<Handle> handlesOfSelection(const Workspace& workspace, const View& view);

/// All that the viewport draws over the picture. `brush` is where the brush is, if it shows.
std::vector<Guide> guidesOf(const Workspace& workspace, const View& view, std::optional<glm::vec3> brush, bool reversed,
                            double breeze);

} // namespace sward::ui
