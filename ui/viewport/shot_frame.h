#pragma once

#include "core/model/world.h"

#include <QWidget>

namespace sward::ui {

/// Lies over the viewport, and dims what is outside a picture of the shot's shape.
class ShotFrame : public QWidget {
public:
    explicit ShotFrame(QWidget& viewport);

    void setPicture(glm::ivec2 size);
    /// The camera for the whole viewport with which the frame shows what `camera` would.
    Camera widened(Camera camera) const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QRectF frame() const;

    glm::ivec2 picture_{16, 9};
};

} // namespace sward::ui
