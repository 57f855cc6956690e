#pragma once

#include "tests/support/suite.h"
#include "ui/panes/rules/rule_editor.h"
#include "ui/panes/timeline/graph_editor.h"
#include "ui/panes/viewport/viewport.h"
#include "ui/window/main_window.h"

#include <QMessageBox>
#include <QTemporaryDir>
#include <deque>

namespace sward::test {

/// Drives the real main window, on a new project, with simulated input. Events are sent to the QWindow, so focus,
/// shortcuts and mouse grabs work as they do for a user.
class UiDriver {
public:
    using DialogHandler = std::function<void(QWidget& dialog)>;

    UiDriver();
    ~UiDriver();
    UiDriver(const UiDriver&) = delete;
    UiDriver& operator=(const UiDriver&) = delete;

    ui::MainWindow window;
    ui::Workspace& workspace = window.workspace();
    const QTemporaryDir folder;

    const Project& project() const { return *workspace.document.project(); }

    const std::string& rules() const { return workspace.document.activeSpecies()->rules; }
    /// Writes a file in `folder`, and returns its path.
    QString writeTempFile(const char* name, std::string_view bytes) const;
    /// The problem list's rows, one per line.
    QString problems() const;

    /// Returns the visible widget with that object name, or throws.
    template <class Widget = QWidget>
    Widget& find(const QString& name) const {
        for (Widget* widget : window.findChildren<Widget*>(name))
            if (widget->isVisible())
                return *widget;
        throw Error("no visible widget is named " + name.toStdString());
    }
    ui::Viewport& viewport() const { return find<ui::Viewport>("viewport"); }
    ui::RuleEditor& editor() const { return find<ui::RuleEditor>("ruleEditor"); }
    ui::GraphEditor& graph() const { return dynamic_cast<ui::GraphEditor&>(find("stageGraph")); }

    // Positions in window coordinates.
    QPoint centreOf(const QWidget& widget) const;
    QPoint posOf(glm::vec3 point) const;
    QPoint posOf(int stage, ui::StageItem::Part part) const;
    QPoint posOfTime(double time) const;
    QPoint posOfRow(const QString& text) const;
    QPoint posOfText(std::string_view part) const;
    QPoint posOfProblem(const QString& part) const;
    QPoint posOfButton(const char* command) const;

    void press(QPoint pos, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void moveTo(QPoint pos);
    void release();
    void click(QPoint pos);
    void drag(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void drop(const QString& file, QPoint pos);
    void drop(const QMimeData& data, QPoint pos);
    void pressKeys(const char* sequence);
    /// Returns the action with this command id, or throws.
    QAction& action(const QString& id) const;
    void trigger(const QString& id) const { action(id).trigger(); }
    void type(std::string_view text);
    void replaceRules(std::string_view rules);
    /// Brings a pane to the front by clicking its tab.
    void raisePane(const QString& pane);
    void fillField(const QString& field, std::string_view text);

    /// Each call queues a handler for one future dialog. A dialog without a handler fails the test.
    void expectDialog(DialogHandler handler) { handlers_.push_back(std::move(handler)); }
    /// Picks an item in the New or New Species dialog.
    void expectChoice(const QString& name);
    void expectFileDialog(const QString& path);
    /// Clicks `button`, and stores the box's text in `messageText`.
    void expectMessageBox(QMessageBox::StandardButton button);
    QString messageText;
    /// If set, dialogs without a handler are closed without failing the test.
    bool dismissesDialogs = false;

    /// Waits until the plant meshes match the rules and the playhead.
    void waitForGrowth();
    /// Does at once what the editor does after some seconds without use: it frees memory.
    void waitUntilIdle();
    bool showsGrassAt(glm::vec3 point) const;

private:
    void handleDialog();

    std::deque<DialogHandler> handlers_;
    QTimer dialogTimer_;
    QPoint mousePos_;
    Qt::MouseButton heldButton_ = Qt::NoButton;
    Qt::KeyboardModifiers heldModifiers_;
};

} // namespace sward::test
