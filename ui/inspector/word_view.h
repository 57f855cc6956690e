#pragma once

#include "core/study/word_sheet.h"

#include <QAbstractScrollArea>

namespace sward::ui {

/// Scrolls through a word of any length, and paints only the lines in sight.
class WordView : public QAbstractScrollArea {
    Q_OBJECT

public:
    WordView();

    /// Null while there is nothing to show.
    const std::shared_ptr<const study::WordSheet>& sheet() const { return sheet_; }
    void setSheet(std::shared_ptr<const study::WordSheet> sheet);
    /// How many characters fit on a line.
    std::size_t columns() const;
    /// In the viewport.
    QRectF placeOf(const study::WordSheet::Cell& cell, std::size_t line) const;

Q_SIGNALS:
    void resized();
    void moduleClicked(std::uint32_t module);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void fitScrollBar();
    void eachCellInSight(const std::function<void(const study::WordSheet::Cell&, const QRectF&)>& visit) const;

    std::shared_ptr<const study::WordSheet> sheet_;
    QSizeF glyph_;
    std::optional<std::uint32_t> chosen_;
};

} // namespace sward::ui
