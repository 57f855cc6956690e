#include "ui/panes/timeline/ruler.h"

#include "ui/util/qt_text.h"
#include "ui/util/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace sward::ui {
namespace {

constexpr double sideMargin = 22;
constexpr double scaleHeight = 24;
constexpr double barHeight = 20;

/// Rounds `value` up to 1, 2 or 5 times a power of ten.
double niceCeil(double value) {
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
    connect(&workspace.document, &Document::opened, this, [this] { resizeDrag_.reset(); });
    connect(&workspace.live, &LiveScene::changed, this, [this] { update(); });
    connect(&workspace.playSession, &PlaySession::changed, this, [this] {
        setEnabled(!playedLife());
        update();
    });
}

const runtime::Life* Ruler::playedLife() const {
    const runtime::LivePlant* plant = workspace_.playSession.plant();
    return plant ? &plant->life() : nullptr;
}

double Ruler::duration() const {
    return std::max(workspace_.playhead.duration(), playedLife() ? playedLife()->time() / 0.9 : 1e-6);
}

double Ruler::pixelsPerSecond() const {
    if (resizeDrag_)
        return resizeDrag_->pixelsPerSecond;
    return std::max(width() - 2 * sideMargin, 1.0) / duration();
}

double Ruler::timeToX(double time) const {
    return sideMargin + time * pixelsPerSecond();
}

void Ruler::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() - 1);
    painter.setFont(small);
    paintTicks(painter);
    if (const runtime::Life* life = playedLife()) {
        paintStages(painter, {.cuts = life->events().cuts, .events = life->events().timed}, life->timeline().schedule(),
                    life->timeline().stepTimes());
    } else {
        const VariantMeshes* meshes = workspace_.live.activeMeshes();
        if (workspace_.document.activeSpecies())
            paintStages(painter, workspace_.document.activePlant(), workspace_.schedule(),
                        meshes ? std::span(meshes->timeline->stepTimes()) : std::span<const double>());
        paintKeyframes(painter);
    }
    paintPlayhead(painter);
}

void Ruler::paintKeyframes(QPainter& painter) const {
    painter.setPen(QPen(QColor(0, 0, 0, 160), 1));
    for (int index = 0; const ShotKeyframe& key : workspace_.document.project()->shot.keys) {
        const QPointF at(timeToX(key.time), scaleHeight - 2);
        painter.setBrush(workspace_.document.selection() == Selection{Selection::ShotKeyframe, index++}
                             ? theme::text
                             : theme::warning);
        painter.drawPolygon(
            QPolygonF({at - QPointF(6, 0), at - QPointF(0, 6), at + QPointF(6, 0), at + QPointF(0, 6)}));
    }
}

void Ruler::paintTicks(QPainter& painter) const {
    constexpr int ticksPerLabel = 5;
    const double tick = niceCeil(70 / pixelsPerSecond()) / ticksPerLabel;
    for (int index = 0; index * tick <= duration() + 1e-9; ++index) {
        const double x = std::round(timeToX(index * tick)) + 0.5;
        const bool labelled = index % ticksPerLabel == 0;
        painter.setPen(labelled ? theme::dim : theme::line);
        painter.drawLine(QLineF(x, scaleHeight - (labelled ? 6 : 3), x, scaleHeight));
        if (labelled)
            painter.drawText(QRectF(x - 40, 2, 80, 15), Qt::AlignCenter, QString("%1 s").arg(index * tick));
    }
}

void Ruler::paintStages(QPainter& painter, const Plant& plant, const StageSchedule& schedule,
                        std::span<const double> steps) const {
    const auto plantTimeToX = [&](double time) {
        return std::clamp(timeToX(plant.sceneTime(time)), -sideMargin, width() + sideMargin);
    };
    for (const StageSchedule::Entry& entry : schedule.entries()) {
        if (entry.stage.id == StageSchedule::Entry::restId || plantTimeToX(entry.end()) - plantTimeToX(entry.start) < 2)
            continue;
        const QRectF bar(QPointF(plantTimeToX(entry.start) + 1, scaleHeight + 3),
                         QPointF(plantTimeToX(entry.end()) - 1, scaleHeight + 3 + barHeight));
        const bool selected = workspace_.document.selection() == Selection{Selection::Stage, entry.stage.id};
        painter.setPen(selected ? QPen(theme::text, 1.2) : Qt::NoPen);
        painter.setBrush(theme::stageColour(entry.stage).darker(115));
        painter.drawRoundedRect(bar, 4, 4);

        painter.setPen(QColor(0, 0, 0, 110));
        for (auto step = std::ranges::upper_bound(steps, entry.start);
             step != steps.end() && *step < entry.end() &&
             bar.width() > 5.0 * entry.stage.steps * (entry.end() - entry.start) / entry.stage.seconds;
             ++step) {
            const double x = std::round(plantTimeToX(*step)) + 0.5;
            painter.drawLine(QLineF(x, bar.bottom() - 5, x, bar.bottom()));
        }
        painter.setPen(Qt::white);
        const QRectF title = bar.adjusted(7, 0, -3, -1);
        painter.drawText(
            title, Qt::AlignVCenter,
            QFontMetricsF(painter.font()).elidedText(toQt(entry.stage.name), Qt::ElideRight, title.width()));
    }
    const auto mark = [&](double time, const QColor& colour) {
        painter.setPen(QPen(colour, 2));
        painter.drawLine(QLineF(plantTimeToX(time), scaleHeight - 3, plantTimeToX(time), scaleHeight + 9));
    };
    for (const PlantEvent& event : plant.events)
        mark(event.time, theme::warning);
    for (const Cut& cut : plant.cuts)
        mark(cut.time, theme::error);
}

void Ruler::paintPlayhead(QPainter& painter) const {
    const double x = timeToX(playedLife() ? playedLife()->time() : workspace_.playhead.time());
    painter.setPen(QPen(theme::text, 1.5));
    painter.drawLine(QLineF(x, scaleHeight - 4, x, height() - 2));
    painter.setBrush(theme::text);
    painter.drawPolygon(QPolygonF({{x - 4, scaleHeight - 7}, {x + 4, scaleHeight - 7}, {x, scaleHeight - 1}}));
}

std::optional<StageSchedule::Entry> Ruler::entryEndingAt(QPointF position) const {
    if (!workspace_.document.activeSpecies() || position.y() < scaleHeight + 3)
        return std::nullopt;
    const auto gap = [&, plant = workspace_.document.activePlant()](const StageSchedule::Entry& entry) {
        return std::abs(timeToX(plant.sceneTime(entry.end())) - position.x());
    };
    const StageSchedule::Entry nearest = std::ranges::min(workspace_.schedule().entries(), {}, gap);
    return gap(nearest) <= 5 && nearest.stage.id != StageSchedule::Entry::restId ? std::optional(nearest)
                                                                                 : std::nullopt;
}

void Ruler::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || workspace_.document.inTransaction())
        return;
    if (const std::optional<StageSchedule::Entry> entry = entryEndingAt(event->position())) {
        workspace_.document.select({Selection::Stage, entry->stage.id});
        resizeDrag_ = {*entry, pixelsPerSecond(), std::make_unique<Transaction>(workspace_.document)};
        return;
    }
    scrubStartTime_ = workspace_.playhead.time();
    keyframePressX_.reset();
    for (int index = 0; const ShotKeyframe& key : workspace_.document.project()->shot.keys) {
        if ((event->position() - QPointF(timeToX(key.time), scaleHeight - 2)).manhattanLength() <= 8) {
            workspace_.document.select({Selection::ShotKeyframe, index});
            keyframePressX_ = event->position().x();
            return workspace_.playhead.seek(key.time);
        }
        ++index;
    }
    mouseMoveEvent(event);
}

void Ruler::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    if (!scrubStartTime_ || keyframePressX_ || event->position().y() < scaleHeight + 3 ||
        !workspace_.document.activeSpecies())
        return;
    const double time = workspace_.document.activePlant().localTime(workspace_.playhead.time());
    const StageSchedule schedule = workspace_.schedule();
    for (const StageSchedule::Entry& entry : schedule.entries())
        if (entry.start <= time && time < entry.end() && entry.stage.id != StageSchedule::Entry::restId)
            workspace_.document.select({Selection::Stage, entry.stage.id});
}

void Ruler::mouseMoveEvent(QMouseEvent* event) {
    const double time = (event->position().x() - sideMargin) / pixelsPerSecond();
    if (resizeDrag_) {
        const double seconds = workspace_.document.activePlant().localTime(time) - resizeDrag_->entry.start;
        resizeDrag_->transaction->preview([&](Project& project) {
            if (Stage* stage = workspace_.editableStages(project).find(resizeDrag_->entry.stage.id))
                stage->seconds = std::clamp(std::round(seconds * 20) / 20, 0.05, 1e6);
        });
    } else if (scrubStartTime_) {
        if (keyframePressX_ && std::abs(event->position().x() - *keyframePressX_) < 4)
            return;
        keyframePressX_.reset();
        workspace_.playhead.seek(time);
    } else {
        setCursor(entryEndingAt(event->position()) ? Qt::SplitHCursor : Qt::ArrowCursor);
    }
}

void Ruler::mouseReleaseEvent(QMouseEvent* /*event*/) {
    scrubStartTime_.reset();
    if (const std::optional<ResizeDrag> ended = std::exchange(resizeDrag_, std::nullopt))
        ended->transaction->commit("Change duration");
}

void Ruler::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape)
        return event->ignore();
    resizeDrag_.reset();
    if (const std::optional<double> from = std::exchange(scrubStartTime_, std::nullopt))
        workspace_.playhead.seek(*from);
}

void Ruler::focusOutEvent(QFocusEvent* /*event*/) {
    resizeDrag_.reset();
}

} // namespace sward::ui
