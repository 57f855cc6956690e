#include "core/edit/project_edits.h"
#include "ui/state/workspace.h"
#include "ui/viewport/gesture.h"
#include "ui/viewport/guides.h"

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

/// The points that have been clicked, and the one that the hand is at.
class Trace {
public:
    explicit Trace(glm::dvec2 first) : points_{first}, hand_(first) {}

    const Points& points() const { return points_; }

    Points shown() const {
        Points all = points_;
        if (isNew_)
            all.push_back(hand_);
        return all;
    }

    void follow(const Pointer& pointer, const Ground& ground) {
        hand_ = pointer.place().value_or(hand_);
        // The second click of a double click is no new point.
        isNew_ = pointer.distanceTo(ground.pointAt(points_.back())) > 5;
    }

    void fix() {
        if (std::exchange(isNew_, false))
            points_.push_back(hand_);
    }

private:
    Points points_;
    glm::dvec2 hand_;
    bool isNew_ = false;
};

class ShapeDrawing : public Gesture {
public:
    ShapeDrawing(Workspace& workspace, Drawing drawing, glm::dvec2 first)
        : workspace_(workspace), drawing_(std::move(drawing)), trace_(first), draft_(workspace.document) {}

    void update(const Pointer& pointer) override {
        trace_.follow(pointer, *workspace_.live.scene().ground);
        show(trace_.shown());
    }

    bool release() override {
        trace_.fix();
        return drawing_.isDragged;
    }

    void finish() override {
        if (trace_.points().size() < drawing_.fewestPoints)
            return;
        const Selection made = show(trace_.points());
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
    Trace trace_;
    Draft draft_;
};

/// A polygon that is filled with plants, and then forgotten.
class GroveDrawing : public Gesture {
public:
    GroveDrawing(Workspace& workspace, glm::dvec2 first) : workspace_(workspace), trace_(first) {}

    void update(const Pointer& pointer) override { trace_.follow(pointer, *workspace_.live.scene().ground); }

    bool release() override {
        trace_.fix();
        return false;
    }

    std::vector<Guide> guides() const override {
        return {{draped(outlineOf(Area::polygon(trace_.shown())), *workspace_.live.scene().ground), glm::vec4(1)}};
    }

    void finish() override {
        if (trace_.points().size() > 2)
            workspace_.plantIn(Area::polygon(trace_.points()));
    }

private:
    Workspace& workspace_;
    Trace trace_;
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
    if (workspace.toolbox.tool() == Tool::Grove)
        return pointer.ground ? std::make_unique<GroveDrawing>(workspace, *pointer.place()) : nullptr;
    const std::optional<Drawing> drawing = drawingFor(workspace);
    return drawing && pointer.ground ? std::make_unique<ShapeDrawing>(workspace, *drawing, *pointer.place()) : nullptr;
}

} // namespace sward::ui
