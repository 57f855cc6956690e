#include "core/scene/picking.h"
#include "ui/viewport/gesture.h"

namespace sward::ui {
namespace {

class PaintDrag : public Gesture {
public:
    PaintDrag(Workspace& workspace, std::size_t layer, bool erases)
        : layer_(layer), erases_(erases),
          stroke_(workspace.document.project()->grass[layer], workspace.live.scene().ground->extent(),
                  workspace.toolbox.brush(), erases),
          draft_(workspace.document) {}

    void update(const Pointer& pointer) override {
        if (!pointer.ground)
            return stroke_.lift();
        stroke_.moveTo(onGround(*pointer.ground));
        draft_.show([this](Project& project) { project.grass[layer_] = stroke_.result(); });
    }
    void finish() override { draft_.commit(erases_ ? "Erase grass" : "Paint grass"); }

private:
    std::size_t layer_;
    bool erases_;
    Stroke stroke_;
    Draft draft_;
};

/// Slides a plant so that its foot keeps its place beside the pointer. A mere click leads to the piece's rule.
class PlantDrag : public Gesture {
public:
    PlantDrag(Workspace& workspace, const Pick& pick, const Pointer& pointer)
        : study_(workspace.study), plant_(pick.plant), piece_(pick.piece), ground_(workspace.live.scene().ground),
          pressed_(pointer.pixel),
          foot_(pointer.view.pixelOf(ground_->pointAt(workspace.document.project()->plants[plant_].position))),
          draft_(workspace.document) {}

    void update(const Pointer& pointer) override {
        // A click must not nudge it.
        dragging_ = dragging_ || glm::distance(pointer.pixel, pressed_) > 4;
        const std::optional<glm::vec3> hit = ground_->cast(pointer.view.rayThrough(foot_ + pointer.pixel - pressed_));
        if (!dragging_ || !hit)
            return;
        const glm::dvec2 position = glm::clamp(onGround(*hit), ground_->extent().min, ground_->extent().max);
        draft_.show([&](Project& project) { project.plants[plant_].position = glm::round(position * 100.0) / 100.0; });
    }
    void finish() override {
        draft_.commit("Move plant");
        if (!dragging_ && piece_)
            study_.tracePiece(*piece_);
    }

private:
    RuleStudy& study_;
    std::size_t plant_;
    std::optional<PieceOfStep> piece_;
    std::shared_ptr<const HeightField> ground_;
    glm::vec2 pressed_;
    glm::vec2 foot_;
    bool dragging_ = false;
    Draft draft_;
};

} // namespace

std::unique_ptr<Gesture> beginToolGesture(Workspace& workspace, const Pointer& pointer, Qt::KeyboardModifiers keys) {
    Document& document = workspace.document;
    const Tool tool = workspace.toolbox.tool();
    if (tool == Tool::Move || keys.testFlag(Qt::ControlModifier)) {
        workspace.study.putOutLights();
        const std::optional<Pick> pick =
            pickPlant(workspace.live.scene(), pointer.view.rayThrough(pointer.pixel), 14 / pointer.view.focalLength());
        if (!pick)
            return nullptr;
        document.select({Selection::Plant, static_cast<int>(pick->plant)});
        return std::make_unique<PlantDrag>(workspace, *pick, pointer);
    }
    if (const std::optional<std::size_t> layer = document.activeLayer())
        return std::make_unique<PaintDrag>(workspace, *layer, tool == Tool::Erase || keys.testFlag(Qt::ShiftModifier));
    Q_EMIT document.notice("There is no grass layer to paint. Add one in the outliner.");
    return nullptr;
}

} // namespace sward::ui
