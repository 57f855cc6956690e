#pragma once

#include <QString>
#include <functional>
#include <vector>

class QAction;
class QMainWindow;
class QMenu;

namespace sward::ui {

/// How a command appears to the user.
struct CommandInfo {
    QString id;
    QString text;
    QString tooltip;            ///< One line, which the command palette also searches.
    const char* shortcuts = ""; ///< Separated by "; ".
    const char* icon = nullptr; ///< As for `theme::icon`.
};

/// Describes one user action. Its menu item, shortcuts, buttons and command palette entry are all built from this.
struct Command {
    CommandInfo info;
    std::function<void()> run;
    std::function<bool()> enabled;
    std::function<bool()> checked;
    std::function<QString()> dynamicText; ///< Optional; replaces `info.text` on each refresh.
    bool startsGroup = false;
    QString submenu; ///< Optional. Adjacent commands with the same title share a submenu.
};

/// Creates and looks up the window's QActions. Each action's object name is its command id.
class ActionRegistry {
public:
    explicit ActionRegistry(QMainWindow& window) : window_(window) {}

    QMenu* addMenu(const QString& title, const std::vector<Command>& commands);
    QAction* operator[](const QString& id) const;
    /// Re-evaluates each action's enabled state, checked state and text.
    void refresh();

private:
    QMainWindow& window_;
    std::vector<std::pair<Command, QAction*>> entries_;
};

/// Makes the focused spin box or line edit commit its pending text.
void commitFocusedField();

} // namespace sward::ui
