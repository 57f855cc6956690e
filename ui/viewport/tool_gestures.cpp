#include "core/scene/picking.h"
#include "ui/viewport/guides.h"

#include <algorithm>

namespace sward::ui {
namespace {

constexpr float reachOfClick = 10;

class HandleDrag : public Gesture {
public:
    HandleDrag(Document& document, Handle handle, const Pointer& pointer)
        : handle_(std::move(handle)), pressed_(pointer.pixel), draft_(document) {}

    void update(const Pointer& pointer) override {
        dragging_ = dragging_ || glm::distance(pointer.pixel, pressed_) > 2;
        if (const std::optional<glm::dvec2> place = pointer.place(); place && dragging_)
            draft_.show([&](Project& project) {
                handle_.moveTo(project, glm::clamp<2, double>(*place, -farthestGround, farthestGround));
            });
    }

    void finish() override { draft_.commit(handle_.label); }

private:
    Handle handle_;
    glm::vec2 pressed_;
    bool dragging_ = false;
    Draft draft_;
};

/// Leads a trampler through the grass, which changes nothing in the project.
class TramplerDrag : public Gesture {
public:
    TramplerDrag(Workspace& workspace, std::size_t index, const Pointer& pointer)
        : live_(workspace.live),
          grip_(pointer.view.pixelOf(live_.scene().ground->pointAt(live_.scene().trails[index].position())) -
                pointer.pixel),
          pressed_(pointer.pixel) {
        live_.takeUpTrampler(index);
    }

    void update(const Pointer& pointer) override {
        if (const auto hit = live_.scene().ground->cast(pointer.view.rayThrough(pointer.pixel + grip_));
            hit && pointer.pixel != pressed_)
            live_.walker().moveTo(
                glm::clamp(onGround(*hit), live_.scene().ground->extent().min, live_.scene().ground->extent().max));
    }

    void finish() override {}

private:
    LiveScene& live_;
    glm::vec2 grip_;
    glm::vec2 pressed_;
};

std::optional<Handle> handleUnder(const Workspace& workspace, const Pointer& pointer) {
    const std::vector<Handle> handles = handlesOfSelection(workspace, pointer.view);
    const auto distance = [&](const Handle& handle) {
        return pointer.distanceTo(workspace.live.scene().ground->pointAt(handle.place));
    };
    const auto nearest = std::ranges::min_element(handles, {}, distance);
    return nearest != handles.end() && distance(*nearest) < reachOfClick ? std::optional(*nearest) : std::nullopt;
}

std::optional<std::size_t> tramplerUnder(const Scene& scene, const Pointer& pointer) {
    const glm::vec3 upward = scene.project->room ? -axisZ : axisY;
    for (std::size_t index = 0; index < scene.trails.size(); ++index) {
        const glm::vec3 foot = scene.ground->pointAt(scene.trails[index].position());
        const auto radius = static_cast<float>(scene.trails[index].trampler.radius);
        const float reach = 0.6F * radius * pointer.view.focalLength() /
                            glm::distance(foot, glm::vec3(pointer.view.camera.eye)) / pointer.pixelRatio;
        for (const float height : {0.4F, 1.2F, 2.0F})
            if (pointer.distanceTo(foot + upward * (height * radius)) < std::max(reach, reachOfClick))
                return index;
    }
    return std::nullopt;
}

std::optional<Pick> plantUnder(const Scene& scene, const Pointer& pointer) {
    return pickPlant(scene, pointer.view.rayThrough(pointer.pixel), 14 / pointer.view.focalLength());
}

void selectOutlineUnder(Workspace& workspace, const Pointer& pointer) {
    for (const auto& [selection, line] : outlinesOf(workspace))
        for (std::size_t end = 1; end < line.size(); ++end)
            if (pointer.distanceTo(line[end]) < 1000 &&
                distanceToLine(pointer.pixel, pointer.view.pixelOf(line[end - 1]), pointer.view.pixelOf(line[end])) <
                    reachOfClick * pointer.pixelRatio)
                return workspace.document.select(selection);
}

std::unique_ptr<Gesture> beginSelection(Workspace& workspace, const Pointer& pointer, bool adds) {
    workspace.study.putOutLights();
    if (const std::optional<std::size_t> trampler = tramplerUnder(workspace.live.scene(), pointer)) {
        workspace.document.select({Selection::Trampler, static_cast<int>(*trampler)});
        return std::make_unique<TramplerDrag>(workspace, *trampler, pointer);
    }
    if (const std::optional<Pick> pick = plantUnder(workspace.live.scene(), pointer))
        return beginOnPlant(workspace, *pick, pointer, adds);
    if (const auto obstacle = pickObstacle(workspace.live.scene(), pointer.view.rayThrough(pointer.pixel));
        obstacle && !adds)
        workspace.document.select({Selection::Obstacle, static_cast<int>(*obstacle)});
    if (!adds)
        selectOutlineUnder(workspace, pointer);
    return beginBoxSelection(workspace, pointer, adds);
}

} // namespace

std::unique_ptr<Gesture> beginToolGesture(Workspace& workspace, const Pointer& pointer, Qt::KeyboardModifiers keys) {
    const Tool tool = workspace.toolbox.tool();
    const bool shift = keys.testFlag(Qt::ShiftModifier);
    // Shift on a plant's gizmo is meant for the selection.
    if (const std::optional<Handle> handle = handleUnder(workspace, pointer);
        handle && !(shift && workspace.document.selection().kind == Selection::Plant)) {
        if (!shift || !handle->remove)
            return std::make_unique<HandleDrag>(workspace.document, *handle, pointer);
        workspace.document.edit("Remove point", handle->remove);
        return nullptr;
    }
    if (tool == Tool::Move || tool == Tool::Walk || keys.testFlag(Qt::ControlModifier))
        return beginSelection(workspace, pointer, shift);
    if (tool == Tool::Prune) {
        if (const std::optional<Pick> pick = plantUnder(workspace.live.scene(), pointer))
            workspace.prune(*pick);
        return nullptr;
    }
    if (tool == Tool::Place) {
        placePlant(workspace, pointer);
        return nullptr;
    }
    return tool == Tool::Paint || tool == Tool::Plant ? beginStroke(workspace, shift) : beginShape(workspace, pointer);
}

} // namespace sward::ui
