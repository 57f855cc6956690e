#pragma once

#include "ui/actions/action_set.h"
#include "ui/timeline/graph_view.h"

namespace sward::ui {

/// Lets the mouse add, move, link and change the stages of a `GraphView`.
class GraphEditor : public GraphView {
public:
    GraphEditor(Workspace& workspace, const ActionSet& actions);

    /// Offers the kinds of node by name. The chosen one goes to `position`, or else to the end of the active way.
    void searchAndAdd(std::optional<QPoint> position);

protected:
    bool event(QEvent* event) override;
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

    void pressStage(const Stage& stage, StageItem::Part part, QPoint position, bool toggles);
    Drag movingStage(const Stage& stage, QPoint pressed);
    Drag selecting(QPoint pressed, bool adds);
    /// The link that a node with no links of its own lies on.
    std::optional<std::pair<int, int>> linkUnder(int id) const;
    Drag linking(int from, std::optional<int> replaced);
    void finishLink(int from, std::optional<int> replaced, QPoint position);
    void addStageAt(QPoint position, std::optional<int> after, const Stage& stage = {});
    void cancelDrag();

    const ActionSet& actions_;
    QPoint pressed_;
    QPoint pointer_;
    bool moved_ = false;
    std::optional<Drag> drag_;
    QList<QAction*> adders_;
};

} // namespace sward::ui
