#pragma once

#include <QDialog>

class QLineEdit;
class QMainWindow;
class QTreeWidget;

namespace sward::ui {

/// Finds any entry of the window's menus by a few letters of its words, and runs it.
class CommandPalette : public QDialog {
public:
    explicit CommandPalette(QMainWindow& window);
    /// The same for other actions. Their status tips stand in place of shortcuts.
    CommandPalette(QWidget& parent, QList<QAction*> actions, const QString& prompt);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void filter(const QString& query);
    void runCurrent();

    QList<QAction*> actions_;
    QLineEdit* query_;
    QTreeWidget* list_;
};

} // namespace sward::ui
