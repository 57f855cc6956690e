#pragma once

#include "ui/state/workspace.h"

#include <QWidget>

namespace sward::ui {

/// The scene's time in seconds, with the active plant's stages as bars, and the playhead.
class Ruler : public QWidget {
public:
    explicit Ruler(Workspace& workspace);

    double xOf(double time) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    double pixelsPerSecond() const;
    void paintSeconds(QPainter& painter) const;
    void paintStages(QPainter& painter) const;
    void paintPlayhead(QPainter& painter) const;

    Workspace& workspace_;
    std::optional<double> scrubbedFrom_;
};

} // namespace sward::ui
