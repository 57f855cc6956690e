#include "ui/controls/curve_editor.h"

#include "core/lsystem/builtins.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <utility>

namespace sward::ui {

CurveEditor::CurveEditor() {
    setFixedHeight(100);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setCursor(Qt::CrossCursor);
    setToolTip("Drag a point. Click to add one, and right-click to remove one.");
}

void CurveEditor::showPoints(const Points& points) {
    points_ = points;
    if (dragged_ && *dragged_ >= points_.size())
        dragged_.reset();
    // The plot must hold still under the hand.
    if (!dragged_)
        fitView();
    update();
}

void CurveEditor::fitView() {
    least_ = {points_.front().x, 0};
    most_ = {points_.back().x, 0};
    for (const glm::dvec2 point : points_) {
        least_.y = std::min(least_.y, point.y);
        most_.y = std::max(most_.y, point.y);
    }
    most_ += glm::dvec2(glm::equal(least_, most_));
}

QRectF CurveEditor::plot() const {
    return QRectF(rect()).adjusted(38, 12, -14, -20);
}

QPointF CurveEditor::placeOf(glm::dvec2 point) const {
    const glm::dvec2 share = (point - least_) / (most_ - least_);
    return plot().bottomLeft() + QPointF(share.x * plot().width(), -share.y * plot().height());
}

glm::dvec2 CurveEditor::grain() const {
    return {std::pow(10, std::ceil(std::log10(50 / (most_.x - least_.x)))),
            std::pow(10, std::ceil(std::log10(50 / (most_.y - least_.y))))};
}

glm::dvec2 CurveEditor::pointAt(QPointF place) const {
    const glm::dvec2 share((place.x() - plot().left()) / plot().width(),
                           (plot().bottom() - place.y()) / plot().height());
    return glm::round(glm::mix(least_, most_, share) * grain()) / grain();
}

std::optional<std::size_t> CurveEditor::pointNear(QPointF place) const {
    const auto distance = [&](glm::dvec2 point) { return QLineF(placeOf(point), place).length(); };
    const auto nearest = std::ranges::min_element(points_, {}, distance);
    return distance(*nearest) < 10 ? std::optional(static_cast<std::size_t>(nearest - points_.begin())) : std::nullopt;
}

void CurveEditor::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::well);
    painter.drawRoundedRect(rect(), 4, 4);
    const QRectF area = plot();
    painter.setPen(theme::raised);
    for (const double share : {0.0, 0.5, 1.0}) {
        const QPointF place = placeOf(glm::mix(least_, most_, share));
        painter.drawLine(QLineF(area.left(), place.y(), area.right(), place.y()));
        painter.drawLine(QLineF(place.x(), area.top(), place.x(), area.bottom()));
    }

    QPolygonF line;
    for (int pixel = 0; pixel <= area.width(); ++pixel) {
        const double x = glm::mix(least_.x, most_.x, pixel / area.width());
        line << placeOf({x, lsys::evaluateCurve(points_, x)});
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(theme::accent.red(), theme::accent.green(), theme::accent.blue(), 28));
    painter.drawPolygon(QPolygonF(line) << placeOf({most_.x, 0}) << placeOf({least_.x, 0}));
    painter.setPen(QPen(theme::accent, 1.6));
    painter.drawPolyline(line);
    for (std::size_t index = 0; index < points_.size(); ++index) {
        painter.setBrush(index == dragged_ ? theme::accent : theme::well);
        painter.drawEllipse(placeOf(points_[index]), 4, 4);
    }

    painter.setPen(theme::dim);
    painter.setFont(QFont(theme::codeFont().family(), 7));
    const auto number = [](double value) { return QString::number(value, 'g', 4); };
    const QRectF left(0, area.top() - 5, area.left() - 7, area.height() + 10);
    const QRectF below(area.left() - 3, area.bottom() + 5, area.width() + 6, 14);
    painter.drawText(left, Qt::AlignRight | Qt::AlignTop, number(most_.y));
    painter.drawText(left, Qt::AlignRight | Qt::AlignBottom, number(least_.y));
    painter.drawText(below, Qt::AlignLeft, number(least_.x));
    painter.drawText(below, Qt::AlignRight, number(most_.x));
    if (dragged_)
        painter.drawText(below, Qt::AlignHCenter,
                         QString("(%1, %2)").arg(number(points_[*dragged_].x), number(points_[*dragged_].y)));
}

void CurveEditor::mousePressEvent(QMouseEvent* event) {
    if (dragged_)
        return;
    const std::optional<std::size_t> near = pointNear(event->position());
    Points points = points_;
    if (event->button() == Qt::RightButton && near && points.size() > 1) {
        points.erase(points.begin() + static_cast<std::ptrdiff_t>(*near));
        Q_EMIT changed(points, false);
    } else if (event->button() == Qt::LeftButton) {
        const glm::dvec2 point = pointAt(event->position());
        const auto next = std::ranges::partition_point(points, [&](glm::dvec2 each) { return each.x < point.x; });
        dragged_ = near.value_or(static_cast<std::size_t>(next - points.begin()));
        changedInDrag_ = !near && (next == points.end() || next->x != point.x);
        if (changedInDrag_) {
            points.insert(next, point);
            Q_EMIT changed(points, false);
        }
    }
    update();
}

void CurveEditor::mouseMoveEvent(QMouseEvent* event) {
    if (!dragged_)
        return;
    const std::size_t index = *dragged_;
    Points points = points_;
    points[index] = pointAt(event->position());
    // Points keep their order. An end stays at its x unless it is pulled clearly aside, so that its height can be set.
    const double edge = index == 0 ? least_.x : most_.x;
    if ((index == 0 || index + 1 == points.size()) && std::abs(event->position().x() - placeOf({edge, 0}).x()) < 10)
        points[index].x = edge;
    if ((index > 0 && points[index].x <= points[index - 1].x) ||
        (index + 1 < points.size() && points[index].x >= points[index + 1].x))
        points[index].x = points_[index].x;
    if (points != points_)
        Q_EMIT changed(points, std::exchange(changedInDrag_, true));
}

void CurveEditor::mouseReleaseEvent(QMouseEvent* /*event*/) {
    dragged_.reset();
    showPoints(points_);
}

void CurveEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape)
        event->ignore();
    else if (std::exchange(dragged_, std::nullopt) && changedInDrag_)
        Q_EMIT cancelled();
}

} // namespace sward::ui
