#include "ui/rules/problem_list.h"

#include "ui/qt_text.h"
#include "ui/theme/theme.h"

#include <QLayout>

namespace sward::ui {

ProblemList::ProblemList() {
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
        // A copy, and later, since a remedy makes the list anew.
        QMetaObject::invokeMethod(this, actions_[static_cast<std::size_t>(row(item))], Qt::QueuedConnection);
    });
}

void ProblemList::list(const std::vector<Row>& rows) {
    clear();
    actions_.clear();
    const QIcon errorIcon = theme::icon("problem", theme::error);
    const QIcon warningIcon = theme::icon("problem", theme::warning);
    const QIcon remedyIcon = theme::icon("remedy", theme::accent);
    for (const auto& [problem, show, remedy, apply] : rows) {
        const QString where = QString("Line %1, column %2: ").arg(problem.place.line).arg(problem.place.column);
        new QListWidgetItem(problem.severity == Severity::Error ? errorIcon : warningIcon,
                            problem.place.line > 0 ? where + toQt(problem.message) : capitalised(problem.message),
                            this);
        actions_.push_back(show);
        if (!remedy.isEmpty()) {
            (new QListWidgetItem(remedyIcon, remedy, this))->setForeground(theme::accent);
            actions_.push_back(apply);
        }
    }
    setVisible(count() > 0);
    parentWidget()->layout()->activate();
    fit();
}

void ProblemList::resizeEvent(QResizeEvent* event) {
    QListWidget::resizeEvent(event);
    fit();
}

void ProblemList::fit() {
    constexpr int mostPixels = 150;
    doItemsLayout();
    if (count() > 0)
        setFixedHeight(std::min(visualItemRect(item(count() - 1)).bottom() + verticalOffset() + 3, mostPixels));
}

} // namespace sward::ui
