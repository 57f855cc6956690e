#include "ui/util/command_palette.h"

#include "ui/util/theme.h"
#include "ui/util/widgets.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QRegularExpression>
#include <QTreeWidget>
#include <algorithm>

namespace sward::ui {
namespace {

void collectActions(const QList<QAction*>& entries, QList<QAction*>& found) {
    for (QAction* action : entries) {
        if (action->menu())
            collectActions(action->menu()->actions(), found);
        else if (action->isEnabled() && !action->isSeparator() && action->objectName() != "palette")
            found.append(action);
    }
}

/// Prefixes submenu items with the submenu's title.
QString paletteLabel(const QAction& action) {
    const auto* menu = qobject_cast<const QMenu*>(action.parent());
    const bool isTop = !menu || qobject_cast<const QMenuBar*>(menu->parent());
    return isTop ? action.iconText() : menu->menuAction()->iconText() + ": " + action.iconText();
}

} // namespace

CommandPalette::CommandPalette(QMainWindow& window) : CommandPalette(window, {}, "Type a command") {
    collectActions(window.menuBar()->actions(), actions_);
    filter({});
    resize(460, 380);
    move(window.mapToGlobal(QPoint((window.width() - width()) / 2, 80)));
}

CommandPalette::CommandPalette(QWidget& parent, QList<QAction*> actions, const QString& prompt)
    : QDialog(&parent, Qt::Popup), actions_(std::move(actions)), query_(new QLineEdit), list_(new QTreeWidget) {
    setObjectName("palette");
    setAttribute(Qt::WA_DeleteOnClose);

    query_->setPlaceholderText(prompt);
    list_->setColumnCount(2);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    makeColumn({query_, list_}, this);

    connect(query_, &QLineEdit::textChanged, this, &CommandPalette::filter);
    connect(query_, &QLineEdit::returnPressed, this, &CommandPalette::runCurrent);
    connect(list_, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrent);
    filter({});
    query_->setFocus();
}

void CommandPalette::keyPressEvent(QKeyEvent* event) {
    const int rows = list_->topLevelItemCount();
    if (const int move = (event->key() == Qt::Key_Down) - (event->key() == Qt::Key_Up); move != 0 && rows > 0)
        list_->setCurrentItem(list_->topLevelItem((list_->currentIndex().row() + move + rows) % rows));
    else
        QDialog::keyPressEvent(event);
}

// Name matches are listed before description matches.
void CommandPalette::filter(const QString& query) {
    list_->clear();
    const auto matches = [words = query.split(' ', Qt::SkipEmptyParts)](const QString& text) {
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    // First come the names that start with the query as whole words, and then those that contain it.
    const QRegularExpression leading("^" + QRegularExpression::escape(query.trimmed()) + R"(\b)",
                                     QRegularExpression::CaseInsensitiveOption);
    int byStart = 0;
    int byName = 0;
    for (QAction* action : actions_) {
        const QString name = paletteLabel(*action);
        if (!matches(name + ' ' + action->whatsThis()))
            continue;
        auto* item = new QTreeWidgetItem({name, action->shortcut().isEmpty()
                                                    ? action->statusTip()
                                                    : action->shortcut().toString(QKeySequence::NativeText)});
        const int row = matches(name) ? byName++ : list_->topLevelItemCount();
        list_->insertTopLevelItem(name.contains(leading) ? byStart++ : row, item);
        item->setData(0, Qt::UserRole, QVariant::fromValue(action));
        item->setToolTip(0, action->whatsThis());
        item->setForeground(1, theme::dim);
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    if (list_->topLevelItemCount() == 0)
        (new QTreeWidgetItem(list_, {"No matching commands are available"}))->setFlags({});
    list_->setCurrentItem(list_->topLevelItem(0));
}

void CommandPalette::runCurrent() {
    if (!list_->currentItem() || list_->currentItem()->isDisabled())
        return;
    // Queued, so that the palette closes before the command opens a dialog.
    QMetaObject::invokeMethod(list_->currentItem()->data(0, Qt::UserRole).value<QAction*>(), &QAction::trigger,
                              Qt::QueuedConnection);
    accept();
}

} // namespace sward::ui
