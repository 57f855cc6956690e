#include "ui/util/action_registry.h"

#include "ui/util/theme.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <algorithm>

namespace sward::ui {

QMenu* ActionRegistry::addMenu(const QString& title, const std::vector<Command>& commands) {
    QMenu* const top = window_.menuBar()->addMenu(title);
    for (QMenu* menu = top; const Command& command : commands) {
        if (command.submenu != menu->title())
            menu = top;
        if (command.startsGroup)
            menu->addSeparator();
        if (menu == top && !command.submenu.isEmpty())
            menu = top->addMenu(command.submenu);
        menu->setToolTipsVisible(true);
        QAction* action = menu->addAction(command.info.text);
        action->setObjectName(command.info.id);
        action->setWhatsThis(command.info.tooltip);
        if (*command.info.shortcuts != '\0')
            action->setShortcuts(QKeySequence::listFromString(command.info.shortcuts));
        action->setCheckable(command.checked != nullptr);
        if (command.info.icon)
            action->setIcon(theme::icon(command.info.icon));

        // Also add it to the window, so that its shortcuts work from floating docks.
        window_.addAction(action);
        QObject::connect(action, &QAction::triggered, &window_, [this, run = command.run] {
            commitFocusedField();
            run();
            refresh();
        });
        entries_.emplace_back(command, action);
    }
    return top;
}

QAction* ActionRegistry::operator[](const QString& id) const {
    return window_.findChild<QAction*>(id);
}

void ActionRegistry::refresh() {
    for (const auto& [command, action] : entries_) {
        if (command.enabled)
            action->setEnabled(command.enabled());
        if (command.checked)
            action->setChecked(command.checked());
        if (command.dynamicText)
            action->setText(command.dynamicText());
        const QString keys =
            action->shortcut().isEmpty() ? "" : " (" + action->shortcut().toString(QKeySequence::NativeText) + ")";
        action->setToolTip(action->iconText() + keys + '\n' + action->whatsThis());
    }
}

void commitFocusedField() {
    QWidget* focus = QApplication::focusWidget();
    if (auto* box = qobject_cast<QAbstractSpinBox*>(focus))
        box->interpretText();
    else if (auto* edit = qobject_cast<QLineEdit*>(focus))
        Q_EMIT edit->editingFinished();
}

} // namespace sward::ui
