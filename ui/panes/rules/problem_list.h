#pragma once

#include "core/base/diagnostic.h"
#include "ui/util/qt_text.h"
#include "ui/util/theme.h"

#include <QLayout>
#include <QListWidget>

namespace sward::ui {

/// Lists errors and warnings, each followed by its quick fix. Sized to its rows, and hidden when empty.
class ProblemList : public QListWidget {
public:
    struct Row {
        Diagnostic problem;
        std::function<void()> goTo;
        QString fixLabel; ///< Empty if there is no fix.
        std::function<void()> applyFix;
    };

    ProblemList() {
        setObjectName("problems");
        setWordWrap(true);
        setIconSize({18, 18});
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setVerticalScrollMode(ScrollPerPixel);
        setFocusPolicy(Qt::NoFocus);
        setSelectionMode(NoSelection);
        viewport()->setCursor(Qt::PointingHandCursor);
        hide();
        connect(this, &QListWidget::itemClicked, this, [this](QListWidgetItem* item) {
            // Copied and queued, because a fix rebuilds the list.
            QMetaObject::invokeMethod(this, actions_[static_cast<std::size_t>(row(item))], Qt::QueuedConnection);
        });
    }

    void setRows(const std::vector<Row>& rows) {
        actions_.clear();
        // Items are reused, since replacing one between the press and the release would lose the click.
        const auto addRow = [this](const char* icon, const QColor& colour, const QString& text,
                                   const std::function<void()>& action) {
            const int index = static_cast<int>(actions_.size());
            QListWidgetItem* row = index < count() ? item(index) : new QListWidgetItem(this);
            row->setIcon(theme::icon(icon, colour));
            row->setText(text);
            row->setForeground(colour == theme::accent ? QBrush(colour) : QBrush());
            actions_.push_back(action);
        };
        for (const auto& [problem, goTo, fixLabel, applyFix] : rows) {
            const QString where =
                QString("Line %1, column %2: ").arg(problem.location.line).arg(problem.location.column);
            addRow("problem", problem.severity == Severity::Error ? theme::error : theme::warning,
                   problem.location.line > 0 ? where + toQt(problem.message) : capitalised(problem.message), goTo);
            if (!fixLabel.isEmpty())
                addRow("remedy", theme::accent, fixLabel, applyFix);
        }
        while (count() > std::ssize(actions_))
            delete takeItem(count() - 1);
        setVisible(count() > 0);
        parentWidget()->layout()->activate();
        fitHeight();
    }

protected:
    void resizeEvent(QResizeEvent* event) override {
        QListWidget::resizeEvent(event);
        fitHeight();
    }

private:
    void fitHeight() {
        constexpr int maxHeight = 150;
        doItemsLayout();
        if (count() > 0)
            setFixedHeight(std::min(visualItemRect(item(count() - 1)).bottom() + verticalOffset() + 3, maxHeight));
    }

    std::vector<std::function<void()>> actions_; ///< Click handlers, indexed by item.
};

} // namespace sward::ui
