#include "ui/inspector/word_view.h"

#include "ui/qt_text.h"
#include "ui/rules/highlighting.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace sward::ui {
namespace {

constexpr int wordInset = 10;

authoring::Role roleOf(const lsys::Symbol& symbol) {
    using enum authoring::Role;
    if (symbol.name == "[" || symbol.name == "]")
        return Bracket;
    return symbol.organ ? Organ : symbol.command ? Command : Module;
}

} // namespace

WordView::WordView() {
    setObjectName("word");
    setFrameShape(NoFrame);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setCursor(Qt::PointingHandCursor);
    const QFontMetricsF metrics(theme::codeFont());
    glyph_ = {metrics.horizontalAdvance('F'), std::ceil(metrics.height()) + 3};
}

void WordView::setSheet(std::shared_ptr<const study::WordSheet> sheet) {
    sheet_ = std::move(sheet);
    chosen_.reset();
    fitScrollBar();
    viewport()->update();
}

std::size_t WordView::columns() const {
    return static_cast<std::size_t>(std::max((viewport()->width() - 2 * wordInset) / glyph_.width(), 10.0));
}

void WordView::fitScrollBar() {
    const int inSight = static_cast<int>((viewport()->height() - 4) / glyph_.height());
    verticalScrollBar()->setPageStep(inSight);
    verticalScrollBar()->setMaximum(std::max((sheet_ ? static_cast<int>(sheet_->lines()) : 0) - inSight, 0));
}

QRectF WordView::placeOf(const study::WordSheet::Cell& cell, std::size_t line) const {
    return {wordInset + static_cast<double>(cell.column) * glyph_.width(),
            4 + (static_cast<double>(line) - verticalScrollBar()->value()) * glyph_.height(),
            static_cast<double>(toQt(cell.text).size()) * glyph_.width(), glyph_.height()};
}

void WordView::eachCellInSight(const std::function<void(const study::WordSheet::Cell&, const QRectF&)>& visit) const {
    const auto first = static_cast<std::size_t>(verticalScrollBar()->value());
    const std::size_t end = first + static_cast<std::size_t>(verticalScrollBar()->pageStep()) + 1;
    for (std::size_t line = first; sheet_ && line < std::min(end, sheet_->lines()); ++line)
        for (const study::WordSheet::Cell& cell : sheet_->line(line))
            visit(cell, placeOf(cell, line));
}

void WordView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme::well);
    painter.setFont(theme::codeFont());
    eachCellInSight([&](const study::WordSheet::Cell& cell, const QRectF& place) {
        if (cell.module == chosen_)
            painter.fillRect(place, theme::chosen);
        const QString name = toQt(cell.symbol->name);
        painter.setPen(colourOf(roleOf(*cell.symbol)));
        painter.drawText(place, Qt::AlignVCenter | Qt::TextDontClip, name);
        painter.setPen(theme::dim);
        painter.drawText(place.translated(static_cast<double>(name.size()) * glyph_.width(), 0),
                         Qt::AlignVCenter | Qt::TextDontClip, toQt(cell.text).mid(name.size()));
    });
}

void WordView::resizeEvent(QResizeEvent* /*event*/) {
    fitScrollBar();
    Q_EMIT resized();
}

void WordView::mousePressEvent(QMouseEvent* event) {
    chosen_.reset();
    eachCellInSight([&](const study::WordSheet::Cell& cell, const QRectF& place) {
        if (place.contains(event->position()))
            chosen_ = cell.module;
    });
    viewport()->update();
    if (chosen_)
        Q_EMIT moduleClicked(*chosen_);
}

} // namespace sward::ui
