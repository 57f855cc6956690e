#pragma once

#include "ui/actions/action_set.h"
#include "ui/files/exports.h"
#include "ui/files/project_files.h"
#include "ui/state/workspace.h"

#include <QMainWindow>

namespace sward::ui {

class Banner;
class Library;
class RulesPane;
class StartPage;
class Viewport;

/// Puts the panes and menus together around one workspace. It starts on a new project.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Workspace& workspace() { return workspace_; }
    ProjectFiles& files() { return files_; }

    /// Until it is closed, or a project is opened.
    void showStartPage();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addCentre();
    QMenu* addMenus();
    void addDocks(QMenu& panes);
    void toggleViewportAlone();
    void connectLibrary(const Library& library);
    void restoreLayout();
    /// A 2D room has no plants, so it gets the space that their panes take.
    void putPlantPanesAway(bool away);
    void refresh();

    Workspace workspace_;
    ProjectFiles files_{workspace_.document, *this};
    Exports exports_{workspace_, files_, *this};
    ActionSet actions_{*this};
    Viewport* viewport_;
    RulesPane* rules_;
    StartPage* startPage_ = nullptr;
    QByteArray standardLayout_;
    QByteArray layoutToReturnTo_; ///< While the viewport is alone.
    QList<QDockWidget*> plantPanes_;
    QList<QDockWidget*> putAway_;
};

} // namespace sward::ui
