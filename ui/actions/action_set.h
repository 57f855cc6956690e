#pragma once

#include <QKeySequence>
#include <QList>
#include <QString>
#include <functional>
#include <vector>

class QAction;
class QMainWindow;
class QMenu;

namespace sward::ui {

/// Something that the user can ask for. Its menu entry, its shortcut, its buttons and its line in the command palette
/// all come from this row.
struct Command {
    const char* id;
    QString text;
    std::function<void()> run;
    QList<QKeySequence> keys;
    const char* icon = nullptr;
    std::function<bool()> enabled;
    std::function<bool()> checked;
    std::function<QString()> currentText; ///< For a text that says what would happen now.
    bool startsGroup = false;
};

/// The window's commands as actions, named by their ids.
class ActionSet {
public:
    explicit ActionSet(QMainWindow& window) : window_(window) {}

    QMenu* addMenu(const QString& title, const std::vector<Command>& commands);
    QAction* operator[](const char* id) const;
    /// Asks each command again whether it is enabled and checked.
    void refresh();

private:
    struct Entry {
        Command command;
        QAction* action;
    };

    QMainWindow& window_;
    std::vector<Entry> entries_;
};

/// Makes the field that has the focus store what was typed into it.
void finishTyping();

} // namespace sward::ui
