#pragma once

#include "ui/viewport/canvas.h"
#include "ui/viewport/flight.h"
#include "ui/viewport/gesture.h"

namespace sward::ui {

/// The scene through a camera of the window's own. It turns the mouse into gestures.
class Viewport : public Canvas {
    Q_OBJECT

public:
    explicit Viewport(Workspace& workspace);

    /// In device pixels.
    View view() const;
    void setCamera(const Camera& camera);
    void frameSelection();
    /// The one whose rules are shown.
    void framePlant();
    void frameEverything();

    /// Where a new plant goes, so that it is seen.
    glm::dvec2 groundInView() const;

protected:
    Frame frame() const override;

    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    void startProject();
    void followScene();
    Pointer pointerAt(QPointF position) const;
    std::vector<Ring> rings() const;
    bool flying() const { return gesture_ && button_ == Qt::RightButton; }
    void dropGesture();

    Workspace& workspace_;
    Camera camera_;
    bool awaitsFraming_ = false; ///< A project with no camera is framed as soon as its plants have grown.
    Flight flight_;
    std::optional<QPointF> hover_;
    bool shiftHeld_ = false;
    Qt::MouseButton button_ = Qt::NoButton;
    std::unique_ptr<Gesture> gesture_;
};

} // namespace sward::ui
