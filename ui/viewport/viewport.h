#pragma once

#include "ui/state/workspace.h"
#include "ui/viewport/canvas.h"
#include "ui/viewport/gesture.h"
#include "ui/viewport/held_keys.h"
#include "ui/viewport/shot_frame.h"

class QSinglePointEvent;

namespace sward::ui {

/// The scene through a camera of the window's own. It turns the mouse and the pen into gestures.
class Viewport : public Canvas {
    Q_OBJECT

public:
    explicit Viewport(Workspace& workspace);

    /// In device pixels.
    View view() const;
    /// In the shot's frame it is that of the frame, and narrower than the view's.
    const Camera& camera() const { return camera_; }
    void setCamera(const Camera& camera);
    void frameBounds(const Bounds& bounds);
    void frameSelection();
    /// The one whose rules are shown.
    void framePlant();
    void frameEverything();
    /// In a room: the nearest zoom at which its pixels are whole pixels of the screen.
    void zoomToWholePixels();
    /// Where a new plant goes, so that it is seen.
    glm::dvec2 groundInView() const;
    /// The nearest place on the ground to what shows at `position`.
    glm::dvec2 groundAt(QPointF position) const;

protected:
    Frame frame(double breeze) const override;
    bool event(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    void startProject();
    void followScene();
    void followLonePlant();
    void followShot();

    Pointer pointerAt(QPointF position, float pressure = 1) const;
    void press(const QSinglePointEvent& event, float pressure);
    void move(const QSinglePointEvent& event, float pressure);
    void release(const QSinglePointEvent& event);
    void finishGesture();
    void dropGesture();
    bool inRoom() const { return workspace_.document.project()->room.has_value(); }
    bool flying() const { return gesture_ && button_ == Qt::RightButton && !inRoom(); }
    bool steersWith(const QKeyEvent& event) const;
    void steer(glm::dvec3 heading, double seconds);

    Workspace& workspace_;
    Camera camera_;
    bool awaitsFraming_ = false; ///< A project with no camera is framed as soon as its plants have grown.
    Bounds lonePlant_;           ///< Full-grown, if the scene has just one.
    ShotFrame* shotFrame_;
    std::optional<ShotKey> shown_; ///< The shot at the playhead, while its frame is up.
    mutable Scene directed_;       ///< The scene under that sun and wind, for as long as a frame refers to it.
    HeldKeys keys_;
    std::optional<QPointF> hover_;
    bool reversed_ = false; ///< Shift is held, or the pen is turned around.
    Qt::MouseButton button_ = Qt::NoButton;
    std::unique_ptr<Gesture> gesture_;
};

} // namespace sward::ui
