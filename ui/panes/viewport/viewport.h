#pragma once

#include "ui/panes/viewport/gesture.h"
#include "ui/panes/viewport/movement_keys.h"
#include "ui/panes/viewport/render_widget.h"
#include "ui/panes/viewport/shot_overlay.h"
#include "ui/state/workspace.h"

class QSinglePointEvent;

namespace sward::ui {

/// The main 3D view. It owns the editor camera and turns mouse and pen input into gestures.
class Viewport : public RenderWidget {
    Q_OBJECT

public:
    explicit Viewport(Workspace& workspace);

    /// The view's size is in device pixels.
    View view() const;
    /// With the shot overlay on, this camera covers only the framed region, so it is narrower than `view()`.
    const Camera& camera() const { return camera_; }
    void setCamera(const Camera& camera);
    bool isFramingPending() const { return framingPending_; }
    void frameBounds(const Bounds& bounds);
    void frameSelection();
    void frameActivePlant();
    /// Frames it once it has grown, unless the user moves the camera first.
    void frameActivePlantWhenGrown() { plantFramingPending_ = true; }
    void frameAll();
    /// For 2D rooms: snaps to the nearest integer zoom, so that room pixels align with screen pixels.
    void zoomPixelPerfect();
    /// A visible ground position for placing new objects.
    glm::dvec2 defaultSpawnPoint() const;
    /// XZ of the ground under the widget point `position`, clamped to the ground's bounds.
    glm::dvec2 groundPositionAt(QPointF position) const;
    bool isOverGround(QPointF position) const;
    /// Under the pointer, or `defaultSpawnPoint` if that is outside the viewport.
    glm::dvec2 pointerGroundPosition() const { return hover_ ? groundPositionAt(*hover_) : defaultSpawnPoint(); }
    std::optional<Pick> plantAt(QPointF position) const {
        return pickPlantUnder(workspace_.live.scene(), pointerAt(position));
    }

protected:
    Frame buildFrame(double windOffset) const override;
    bool arePlantsGrowing() const override { return !workspace_.live.isUpToDate(); }
    bool event(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    void onProjectOpened();
    void onSceneChanged();
    void reframeSinglePlant();
    void syncShotCamera();

    PointerState pointerAt(QPointF position, float pressure = 1) const;
    void onPointerPress(const QSinglePointEvent& event, float pressure);
    void onPointerMove(const QSinglePointEvent& event, float pressure);
    void onPointerRelease(const QSinglePointEvent& event);
    void updateHover();
    void finishGesture();
    void resetGesture();
    bool inRoom() const { return workspace_.document.project()->room.has_value(); }
    bool isFlying() const { return gesture_ && button_ == Qt::RightButton && !inRoom(); }
    bool isMovementKey(const QKeyEvent& event) const;
    void applyMovement(glm::dvec3 direction, double seconds);

    Workspace& workspace_;
    Camera camera_;
    bool framingPending_ = false; ///< Set until a project without a camera has grown and been framed.
    bool plantFramingPending_ = false;
    Camera lastFramedCamera_;
    Bounds singlePlantBounds_; ///< Fully grown bounds, if the scene has exactly one plant.
    ShotOverlay* shotOverlay_;
    std::optional<ShotKeyframe> shotKeyframe_; ///< The shot sampled at the playhead, while the overlay is on.
    mutable Scene shotScene_;                  ///< Scene with the shot's sun and wind; outlives the `Frame`.
    MovementKeys movementKeys_;
    std::optional<QPointF> hover_;
    quint64 hoverTime_ = 0;               ///< In milliseconds.
    std::vector<OverlayLine> hoverLines_; ///< From the active tool.
    bool inverted_ = false;               ///< Shift is held, or the pen's eraser end is in use.
    Qt::MouseButton button_ = Qt::NoButton;
    std::unique_ptr<Gesture> gesture_;
};

} // namespace sward::ui
