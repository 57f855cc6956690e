#pragma once

#include <QSlider>

namespace sward::ui {

/// Jumps to a click, and goes back on Esc. It leaves the wheel to the pane around it.
class Slider : public QSlider {
    Q_OBJECT

public:
    Slider();

Q_SIGNALS:
    /// By the user. `continues` is true within one drag.
    void moved(int position, bool continues);
    void cancelled();

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    QRect handle() const;

    std::optional<int> grip_; ///< From the handle's left edge to the pointer, while it is dragged.
    bool movedInDrag_ = false;
};

} // namespace sward::ui
