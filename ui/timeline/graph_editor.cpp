#include "ui/timeline/graph_editor.h"

#include <QApplication>
#include <QMenu>
#include <QMouseEvent>

#include <algorithm>
#include <utility>

namespace sward::ui {
namespace {

using Part = StageItem::Part;

glm::dvec2 inWholeUnits(QPointF point) {
    return glm::round(glm::dvec2(point.x(), point.y()));
}

/// Moves a number of the stage by `steps` of its row in the property table.
void nudge(Stage& stage, std::string_view key, int steps) {
    const auto& row =
        *std::ranges::find(Stage::properties(), key, [](const Property<Stage>& each) { return each.info.key; });
    const double value = std::get<double>(row.get(stage)) + steps * row.info.step;
    if (value >= row.info.range.least && value <= row.info.range.most)
        row.set(stage, value);
}

} // namespace

GraphEditor::GraphEditor(Workspace& workspace, const ActionSet& actions) : GraphView(workspace), actions_(actions) {
    setObjectName("stageGraph");
    connect(&workspace.document, &Document::opened, this, &GraphEditor::cancelDrag);
}

void GraphEditor::mousePressEvent(QMouseEvent* event) {
    if (drag_)
        return;
    const QPoint position = pressed_ = event->pos();
    const auto* node = event->button() == Qt::MiddleButton ? nullptr : topItemAt<StageItem>(position);
    const auto* link = event->button() == Qt::MiddleButton ? nullptr : topItemAt<LinkItem>(position);
    if (node && event->button() == Qt::LeftButton)
        pressStage(Stage(node->stage()), node->partAt(mapToScene(position)), position);
    else if (node)
        workspace().document.select({Selection::Stage, node->stage().id});
    else if (link)
        workspace().document.select({Selection::Link, link->from, link->to});
    else if (event->button() != Qt::RightButton)
        drag_ = {[this, last = position](QPoint now) mutable { panBy(now - std::exchange(last, now)); },
                 [](QPoint /*end*/) {}};
}

void GraphEditor::pressStage(const Stage& stage, Part part, QPoint position) {
    workspace().document.select({Selection::Stage, stage.id});
    const auto change = [&](const QString& label, std::string_view key, int steps) {
        workspace().editStages(
            label, [&](StageGraph& graph) { return attempt([&] { nudge(*graph.find(stage.id), key, steps); }); });
    };
    switch (part) {
    case Part::FewerSteps: return change("Change steps", "steps", -1);
    case Part::MoreSteps: return change("Change steps", "steps", 1);
    case Part::Shorter: return change("Change duration", "seconds", -2);
    case Part::Longer: return change("Change duration", "seconds", 2);
    case Part::Outlet: drag_ = linking(stage.id, std::nullopt); return;
    case Part::Inlet:
        // Pulling on an inlet picks up the link that ends there.
        for (const Stage& before : workspace().stages().nodes)
            if (std::ranges::count(before.next, stage.id) > 0)
                drag_ = linking(before.id, stage.id);
        return;
    case Part::Body: drag_ = movingStage(stage, position); return;
    }
}

GraphEditor::Drag GraphEditor::movingStage(const Stage& stage, QPoint pressed) {
    const auto draft = std::make_shared<Draft>(workspace().document);
    const QPointF grip = mapToScene(pressed) - QPointF(stage.position.x, stage.position.y);
    return {[this, draft, grip, id = stage.id](QPoint now) {
                draft->show([&](Project& project) {
                    if (Stage* moved = workspace().ownStages(project).find(id))
                        moved->position = inWholeUnits(mapToScene(now) - grip);
                });
            },
            [draft](QPoint /*end*/) { draft->commit("Move stage"); }};
}

GraphEditor::Drag GraphEditor::linking(int from, std::optional<int> replaced) {
    return {[this, from, replaced](QPoint now) {
                rebuild();
                for (QGraphicsItem* item : items())
                    if (const auto* link = dynamic_cast<LinkItem*>(item);
                        link && link->from == from && link->to == replaced)
                        item->hide();
                if (const StageItem* start = itemOf(from)) {
                    auto* band = new LinkItem(from, from, {.selected = true});
                    band->join(start->centreOf(Part::Outlet), mapToScene(now));
                    scene()->addItem(band);
                }
            },
            [this, from, replaced](QPoint end) { finishLink(from, replaced, end); }};
}

void GraphEditor::finishLink(int from, std::optional<int> replaced, QPoint position) {
    const auto* node = topItemAt<StageItem>(position);
    const std::optional<int> to = node ? std::optional(node->stage().id) : std::nullopt;
    if (!itemOf(from) || to == from || (to && to == replaced))
        return;
    if (!to && !replaced)
        return addStageAt(position, from);
    workspace().editStages(to ? "Link stages" : "Delete link", [&](StageGraph& graph) {
        Result<> linked = to ? graph.link(from, *to) : Result<>();
        if (replaced)
            graph.unlink(from, *replaced);
        return linked;
    });
}

void GraphEditor::addStageAt(QPoint position, std::optional<int> after) {
    if (!workspace().document.activeSpecies())
        return;
    // The view must hold still, or the new node would not lie under the pointer.
    panBy({});
    int id = 0;
    workspace().editStages("Add stage", [&](StageGraph& graph) {
        id = graph.add(inWholeUnits(mapToScene(position) - QPointF(0, 12)));
        return after ? graph.link(*after, id) : Result<>();
    });
    workspace().document.select({Selection::Stage, id});
}

void GraphEditor::mouseMoveEvent(QMouseEvent* event) {
    // A click that trembles is no drag.
    moved_ = drag_ && (moved_ || (event->pos() - pressed_).manhattanLength() > 3);
    if (drag_ && moved_)
        drag_->move(event->pos());
}

void GraphEditor::mouseReleaseEvent(QMouseEvent* event) {
    if (const std::optional<Drag> drag = std::exchange(drag_, std::nullopt); drag && moved_)
        drag->finish(event->pos());
    cancelDrag();
}

void GraphEditor::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && items(event->pos()).empty())
        addStageAt(event->pos(), std::nullopt);
    else
        mousePressEvent(event);
}

void GraphEditor::contextMenuEvent(QContextMenuEvent* event) {
    QMenu menu(this);
    if (items(event->pos()).empty())
        menu.addAction("Add a Loose Stage &Here", this, [&] { addStageAt(event->pos(), std::nullopt); })
            ->setEnabled(actions_["add-stage"]->isEnabled());
    else
        menu.addAction(actions_["delete"]);
    menu.addActions({actions_["add-stage"], actions_["reset-stages"]});
    menu.exec(event->globalPos());
}

void GraphEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        cancelDrag();
    else
        event->ignore();
}

void GraphEditor::focusOutEvent(QFocusEvent* event) {
    cancelDrag();
    GraphView::focusOutEvent(event);
}

void GraphEditor::cancelDrag() {
    drag_.reset();
    moved_ = false;
    rebuild();
}

} // namespace sward::ui
