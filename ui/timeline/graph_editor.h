#pragma once

#include "ui/actions/action_set.h"
#include "ui/timeline/graph_view.h"

namespace sward::ui {

/// Lets the mouse add, move, link and change the stages of a `GraphView`.
class GraphEditor : public GraphView {
public:
    GraphEditor(Workspace& workspace, const ActionSet& actions);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    /// What the held button does until it is released.
    struct Drag {
        std::function<void(QPoint)> move;
        std::function<void(QPoint)> finish;
    };

    void pressStage(const Stage& stage, StageItem::Part part, QPoint position);
    Drag movingStage(const Stage& stage, QPoint pressed);
    Drag linking(int from, std::optional<int> replaced);
    void finishLink(int from, std::optional<int> replaced, QPoint position);
    void addStageAt(QPoint position, std::optional<int> after);
    void cancelDrag();

    const ActionSet& actions_;
    QPoint pressed_;
    bool moved_ = false;
    std::optional<Drag> drag_;
};

} // namespace sward::ui
