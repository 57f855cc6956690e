#pragma once

#include "core/model/project.h"
#include "core/model/stage_graph.h"

#include <QGraphicsItem>

namespace sward::ui {

/// Draws a node of the stage graph, and knows what lies where on it.
class StageItem : public QGraphicsItem {
public:
    static constexpr QSizeF size{184, 70};

    enum class Part { Body, Inlet, Outlet, FewerSteps, MoreSteps, Shorter, Longer };

    struct Look {
        bool selected;
        bool active; ///< On the path that grows.

        bool operator==(const Look&) const = default;
    };

    /// `summary` says in a few words what an event does.
    StageItem(Stage stage, Look look, QString summary, QImage portrait);

    const Stage& stage() const { return stage_; }
    const QImage& portrait() const { return portrait_; }
    Part partAt(QPointF scenePoint) const;
    /// In the scene.
    QPointF centreOf(Part part) const { return pos() + areaOf(part).center(); }

    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    static QRectF areaOf(Part part);
    bool has(Part part) const;
    void paintRow(QPainter& painter, Part less, Part more, const QString& text) const;

    Stage stage_;
    Look look_;
    QString summary_;
    QImage portrait_;
};

/// What a node says under its name.
QString summaryOf(const Stage& stage, const Project& project);

/// Draws a link as a curve from an outlet to an inlet.
class LinkItem : public QGraphicsPathItem {
public:
    LinkItem(int from, int to, StageItem::Look look);

    void join(QPointF start, QPointF end);
    /// Wider than the line, so that it is easy to click.
    QPainterPath shape() const override;

    const int from;
    const int to;
};

} // namespace sward::ui
