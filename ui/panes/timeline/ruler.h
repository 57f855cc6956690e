#pragma once

#include "core/plant/timeline/stage_schedule.h"
#include "ui/state/workspace.h"

#include <QWidget>

namespace sward::ui {

/// Timeline ruler showing scene time in seconds, the playhead, shot keyframes, and the active plant's stages as bars.
/// Dragging the end of a bar changes the stage's duration.
class Ruler : public QWidget {
public:
    explicit Ruler(Workspace& workspace);

    double timeToX(double time) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    /// Null unless Play Mode is on. The ruler then shows that run, which cannot be scrubbed.
    const runtime::Life* playedLife() const;
    double duration() const;
    double pixelsPerSecond() const;
    void paintTicks(QPainter& painter) const;
    void paintStages(QPainter& painter, const Plant& plant, const StageSchedule& schedule,
                     std::span<const double> steps) const;
    void paintKeyframes(QPainter& painter) const;
    void paintPlayhead(QPainter& painter) const;

    /// The schedule entry whose bar ends at the widget point `position`.
    std::optional<StageSchedule::Entry> entryEndingAt(QPointF position) const;

    /// State of a drag on a bar's end. The scale is frozen, because the timeline's duration changes during the drag.
    struct ResizeDrag {
        StageSchedule::Entry entry;
        double pixelsPerSecond;
        std::unique_ptr<Transaction> transaction;
    };

    Workspace& workspace_;
    std::optional<ResizeDrag> resizeDrag_;
    std::optional<double> scrubStartTime_;
    /// Where a keyframe was pressed. The playhead stays on it until the pointer leaves there.
    std::optional<double> keyframePressX_;
};

} // namespace sward::ui
