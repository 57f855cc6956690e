#pragma once

#include "ui/panes/files/export_runner.h"
#include "ui/panes/files/project_files.h"
#include "ui/state/workspace.h"
#include "ui/util/action_registry.h"
#include "ui/util/pane_layouts.h"

#include <QMainWindow>

namespace sward::ui {

class SpeciesLibrary;
class RulesPane;
class StartPage;
class Viewport;

/// The editor window: docks and menus around one `Workspace`. It starts with a new project.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Workspace& workspace() { return workspace_; }
    ProjectFiles& files() { return files_; }

    /// The page stays visible until it is closed or a project is opened.
    void showStartPage();

Q_SIGNALS:
    /// The window has hidden itself for good, and its work is safe. `restarts` is whether the user wants a new one.
    void abandoned(bool restarts);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void createCentralWidget();
    QMenu* createMenus();
    void createDocks(QMenu& panes);
    void connectLibrary(const SpeciesLibrary& library);
    void connectLayouts();
    void refresh();
    void abandonLostContext();

    Workspace workspace_;
    ProjectFiles files_{workspace_.document, *this};
    ExportRunner exports_{workspace_, files_, *this};
    ActionRegistry actions_{*this};
    PaneLayouts layouts_{*this};
    Viewport* viewport_;
    RulesPane* rules_;
    StartPage* startPage_ = nullptr;
};

} // namespace sward::ui
