#pragma once

#include "core/model/schedule.h"
#include "ui/state/document.h"
#include "ui/state/workspace.h"

#include <QWidget>

namespace sward::ui {

/// The scene's time in seconds, with the active plant's stages as bars, and the playhead. The end of a bar can be
/// dragged.
class Ruler : public QWidget {
public:
    explicit Ruler(Workspace& workspace);

    double xOf(double time) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    double pixelsPerSecond() const;
    void paintSeconds(QPainter& painter) const;
    void paintStages(QPainter& painter) const;
    void paintKeys(QPainter& painter) const;
    void paintPlayhead(QPainter& painter) const;

    /// The bar whose end is at that place.
    std::optional<Schedule::Leg> legEndingAt(QPointF position) const;

    /// A drag of a bar's end. The scale holds still meanwhile, though the ruler's length changes.
    struct Stretching {
        Schedule::Leg leg;
        double pixelsPerSecond;
        std::unique_ptr<Draft> draft;
    };

    Workspace& workspace_;
    std::optional<Stretching> stretching_;
    std::optional<double> scrubbedFrom_;
};

} // namespace sward::ui
