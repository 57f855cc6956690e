#include "ui/timeline/ruler.h"

#include "ui/qt_text.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

namespace sward::ui {
namespace {

constexpr double sideMargin = 22;
constexpr double scaleHeight = 24;
constexpr double barHeight = 20;

/// The least of 1, 2 and 5 times a power of ten that is at least `value`.
double roundedUp(double value) {
    const double power = std::pow(10, std::floor(std::log10(value)));
    for (const double factor : {1, 2, 5})
        if (factor * power >= value)
            return factor * power;
    return 10 * power;
}

} // namespace

Ruler::Ruler(Workspace& workspace) : workspace_(workspace) {
    setObjectName("ruler");
    setFixedHeight(static_cast<int>(scaleHeight + barHeight) + 9);
    setFocusPolicy(Qt::ClickFocus);
    setMouseTracking(true);
    connect(&workspace.document, &Document::opened, this, [this] { stretching_.reset(); });
    connect(&workspace.live, &LiveScene::changed, this, [this] { update(); });
}

double Ruler::pixelsPerSecond() const {
    if (stretching_)
        return stretching_->pixelsPerSecond;
    return std::max(width() - 2 * sideMargin, 1.0) / std::max(workspace_.playhead.duration(), 1e-6);
}

double Ruler::xOf(double time) const {
    return sideMargin + time * pixelsPerSecond();
}

void Ruler::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() - 1);
    painter.setFont(small);
    paintSeconds(painter);
    paintStages(painter);
    paintKeys(painter);
    paintPlayhead(painter);
}

void Ruler::paintKeys(QPainter& painter) const {
    painter.setPen(QPen(QColor(0, 0, 0, 160), 1));
    for (int index = 0; const ShotKey& key : workspace_.document.project()->shot.keys) {
        const QPointF at(xOf(key.time), scaleHeight - 2);
        painter.setBrush(workspace_.document.selection() == Selection{Selection::ShotKey, index++} ? theme::text
                                                                                                   : theme::warning);
        painter.drawPolygon(
            QPolygonF({at - QPointF(6, 0), at - QPointF(0, 6), at + QPointF(6, 0), at + QPointF(0, 6)}));
    }
}

void Ruler::paintSeconds(QPainter& painter) const {
    constexpr int ticksPerLabel = 5;
    const double tick = roundedUp(70 / pixelsPerSecond()) / ticksPerLabel;
    for (int index = 0; index * tick <= workspace_.playhead.duration() + 1e-9; ++index) {
        const double x = std::round(xOf(index * tick)) + 0.5;
        const bool labelled = index % ticksPerLabel == 0;
        painter.setPen(labelled ? theme::dim : theme::line);
        painter.drawLine(QLineF(x, scaleHeight - (labelled ? 6 : 3), x, scaleHeight));
        if (labelled)
            painter.drawText(QRectF(x - 40, 2, 80, 15), Qt::AlignCenter, QString("%1 s").arg(index * tick));
    }
}

void Ruler::paintStages(QPainter& painter) const {
    const StageGraph graph = workspace_.stages();
    if (graph.empty())
        return;
    const Plant plant = workspace_.document.activePlant();
    const auto xOfOwn = [&](double time) {
        return std::clamp(xOf(plant.sceneTime(time)), -sideMargin, width() + sideMargin);
    };
    const Schedule schedule(graph);
    const Growth* growth = workspace_.live.activeGrowth();
    const std::span<const double> steps = growth ? std::span(growth->course->wholeAges()) : std::span<const double>();
    for (const Schedule::Leg& leg : schedule.legs()) {
        const QRectF bar(QPointF(xOfOwn(leg.start) + 1, scaleHeight + 3),
                         QPointF(xOfOwn(leg.end()) - 1, scaleHeight + 3 + barHeight));
        const bool selected = workspace_.document.selection() == Selection{Selection::Stage, leg.stage.id};
        painter.setPen(selected ? QPen(theme::text, 1.2) : Qt::NoPen);
        painter.setBrush(theme::stageColour(leg.stage).darker(115));
        painter.drawRoundedRect(bar, 4, 4);

        painter.setPen(QColor(0, 0, 0, 110));
        for (auto step = std::ranges::upper_bound(steps, leg.start);
             step != steps.end() && *step < leg.end() && bar.width() > 5.0 * leg.stage.steps; ++step) {
            const double x = std::round(xOfOwn(*step)) + 0.5;
            painter.drawLine(QLineF(x, bar.bottom() - 5, x, bar.bottom()));
        }
        painter.setPen(Qt::white);
        const QRectF title = bar.adjusted(7, 0, -3, -1);
        painter.drawText(title, Qt::AlignVCenter,
                         QFontMetricsF(painter.font()).elidedText(toQt(leg.stage.name), Qt::ElideRight, title.width()));
    }
    painter.setPen(QPen(theme::error, 2));
    for (const Cut& cut : plant.cuts)
        painter.drawLine(QLineF(xOfOwn(cut.time), scaleHeight - 3, xOfOwn(cut.time), scaleHeight + 9));
}

void Ruler::paintPlayhead(QPainter& painter) const {
    const double x = xOf(workspace_.playhead.time());
    painter.setPen(QPen(theme::text, 1.5));
    painter.drawLine(QLineF(x, scaleHeight - 4, x, height() - 2));
    painter.setBrush(theme::text);
    painter.drawPolygon(QPolygonF({{x - 4, scaleHeight - 7}, {x + 4, scaleHeight - 7}, {x, scaleHeight - 1}}));
}

std::optional<Schedule::Leg> Ruler::legEndingAt(QPointF position) const {
    const StageGraph graph = workspace_.stages();
    if (graph.empty() || position.y() < scaleHeight + 3)
        return std::nullopt;
    const auto gap = [&, plant = workspace_.document.activePlant()](const Schedule::Leg& leg) {
        return std::abs(xOf(plant.sceneTime(leg.end())) - position.x());
    };
    const Schedule::Leg nearest = std::ranges::min(Schedule(graph).legs(), {}, gap);
    return gap(nearest) <= 5 ? std::optional(nearest) : std::nullopt;
}

void Ruler::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || workspace_.document.drafting())
        return;
    if (const std::optional<Schedule::Leg> leg = legEndingAt(event->position())) {
        workspace_.document.select({Selection::Stage, leg->stage.id});
        stretching_ = {*leg, pixelsPerSecond(), std::make_unique<Draft>(workspace_.document)};
        return;
    }
    for (int index = 0; const ShotKey& key : workspace_.document.project()->shot.keys) {
        if ((event->position() - QPointF(xOf(key.time), scaleHeight - 2)).manhattanLength() <= 8) {
            workspace_.document.select({Selection::ShotKey, index});
            return workspace_.playhead.seek(key.time);
        }
        ++index;
    }
    scrubbedFrom_ = workspace_.playhead.time();
    mouseMoveEvent(event);
}

void Ruler::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    if (!scrubbedFrom_ || event->position().y() < scaleHeight + 3 || !workspace_.document.activeSpecies())
        return;
    const double time = workspace_.document.activePlant().ownTime(workspace_.playhead.time());
    const Schedule schedule(workspace_.stages());
    for (const Schedule::Leg& leg : schedule.legs())
        if (leg.start <= time && time < leg.end())
            workspace_.document.select({Selection::Stage, leg.stage.id});
}

void Ruler::mouseMoveEvent(QMouseEvent* event) {
    const double time = (event->position().x() - sideMargin) / pixelsPerSecond();
    if (stretching_) {
        const double seconds = workspace_.document.activePlant().ownTime(time) - stretching_->leg.start;
        stretching_->draft->show([&](Project& project) {
            if (Stage* stage = workspace_.ownStages(project).find(stretching_->leg.stage.id))
                stage->seconds = std::clamp(std::round(seconds * 20) / 20, 0.05, 1e6);
        });
    } else if (scrubbedFrom_) {
        workspace_.playhead.seek(time);
    } else {
        setCursor(legEndingAt(event->position()) ? Qt::SplitHCursor : Qt::ArrowCursor);
    }
}

void Ruler::mouseReleaseEvent(QMouseEvent* /*event*/) {
    scrubbedFrom_.reset();
    if (const std::optional<Stretching> ended = std::exchange(stretching_, std::nullopt))
        ended->draft->commit("Change duration");
}

void Ruler::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape)
        return event->ignore();
    stretching_.reset();
    if (const std::optional<double> from = std::exchange(scrubbedFrom_, std::nullopt))
        workspace_.playhead.seek(*from);
}

void Ruler::focusOutEvent(QFocusEvent* /*event*/) {
    stretching_.reset();
}

} // namespace sward::ui
