#include "core/edit/project_edits.h"
#include "ui/state/workspace.h"
#include "ui/viewport/gesture.h"

#include <utility>

namespace sward::ui {
namespace {

using Points = std::vector<glm::dvec2>;

/// How one kind of shape is made of the points that the hand gives.
struct Drawing {
    QString label;
    std::size_t fewestPoints;
    bool isDragged; ///< From one point to another; or else it is clicked, point by point.
    /// Adds it to the project, and says how to select it.
    std::function<Selection(Project&, const Points&)> add;
};

class ShapeDrawing : public Gesture {
public:
    ShapeDrawing(Workspace& workspace, Drawing drawing, glm::dvec2 first)
        : workspace_(workspace), drawing_(std::move(drawing)), points_{first}, hand_(first),
          draft_(workspace.document) {}

    void update(const Pointer& pointer) override {
        hand_ = pointer.place().value_or(hand_);
        // The second click of a double click is no new point.
        isNew_ = pointer.distanceTo(workspace_.live.scene().ground->pointAt(points_.back())) > 5;
        Points shown = points_;
        if (isNew_)
            shown.push_back(hand_);
        show(shown);
    }

    bool release() override {
        if (std::exchange(isNew_, false))
            points_.push_back(hand_);
        return drawing_.isDragged;
    }

    void finish() override {
        if (points_.size() < drawing_.fewestPoints)
            return;
        const Selection made = show(points_);
        draft_.commit(drawing_.label);
        workspace_.document.select(made);
        workspace_.toolbox.setTool(Tool::Move);
    }

private:
    Selection show(const Points& points) {
        Selection made;
        draft_.show([&](Project& project) { made = drawing_.add(project, points); });
        return made;
    }

    Workspace& workspace_;
    Drawing drawing_;
    Points points_;
    glm::dvec2 hand_;
    bool isNew_ = false;
    Draft draft_;
};

Area areaThrough(Tool tool, const Points& points) {
    const auto tidy = [](double length) { return std::round(length * 100) / 100; };
    const glm::dvec2 first = points.front();
    const glm::dvec2 last = points.back();
    if (tool == Tool::Rect)
        return {AreaKind::Rect,
                {std::min(first.x, last.x), std::min(first.y, last.y), tidy(std::abs(last.x - first.x)),
                 tidy(std::abs(last.y - first.y))}};
    if (tool == Tool::Circle)
        return {AreaKind::Circle, {first.x, first.y, tidy(glm::distance(first, last))}};
    return Area::polygon(points);
}

Selection addPathThrough(Project& project, const Points& points) {
    project.paths.push_back({.name = uniqueName(project.paths, "Path"), .points = points});
    return {Selection::Path, static_cast<int>(project.paths.size()) - 1};
}

Selection addTramplerThrough(Project& project, const Points& points) {
    addTrampler(project, points);
    return {Selection::Trampler, static_cast<int>(project.tramplers.size()) - 1};
}

std::optional<Drawing> drawingFor(Workspace& workspace) {
    const Tool tool = workspace.toolbox.tool();
    if (tool == Tool::Path)
        return Drawing{"Add path", 2, false, addPathThrough};
    if (tool == Tool::Trampler)
        return Drawing{"Add trampler", 1, false, addTramplerThrough};
    const std::optional<std::size_t> layer = workspace.layerToEdit();
    if (!layer)
        return std::nullopt;
    return Drawing{"Add area", tool == Tool::Polygon ? 3U : 2U, tool != Tool::Polygon,
                   [tool, layer](Project& project, const Points& points) {
                       std::vector<Area>& areas = project.grass[*layer].areas;
                       areas.push_back(areaThrough(tool, points));
                       return Selection{Selection::Area, static_cast<int>(*layer), static_cast<int>(areas.size()) - 1};
                   }};
}

} // namespace

std::unique_ptr<Gesture> beginShape(Workspace& workspace, const Pointer& pointer) {
    const std::optional<Drawing> drawing = drawingFor(workspace);
    return drawing && pointer.ground ? std::make_unique<ShapeDrawing>(workspace, *drawing, *pointer.place()) : nullptr;
}

} // namespace sward::ui
