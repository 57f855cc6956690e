#include "core/edit/project_edits.h"
#include "ui/panes/files/export_runner.h"
#include "ui/panes/files/project_files.h"
#include "ui/panes/library/new_dialogs.h"
#include "ui/panes/viewport/tools.h"
#include "ui/state/workspace.h"
#include "ui/window/commands/commands.h"

#include <QMainWindow>
#include <QStatusBar>

namespace sward::ui {

std::vector<Command> fileCommands(QMainWindow& window, Workspace& workspace, ProjectFiles& files, ExportRunner& exports,
                                  PaneLayouts& layouts) {
    std::vector<Command> commands{
        {{"new", "&New…", "Start from an empty scene, a species or a sample", "Ctrl+N", "new"},
         [&] {
             const std::optional<Layout> layout = askForNewProject(window, files);
             if (layout)
                 layouts.select(*layout);
             // The project is about one plant, so a click in the viewport must not paint grass.
             if (layout == Layout::Shape || layout == Layout::Rules) {
                 workspace.document.selectPlants({0});
                 selectTool(workspace.toolbox, "move");
             }
         }},
        {{"new-room", "New &2D Room", "Create a top-down 2D project, measured in pixels"},
         [&] { files.newProject(makeDefaultRoom()); }},
        {{"open", "&Open…", "Open a project, a rule file or a backup", "Ctrl+O", "open"}, [&] { files.askAndOpen(); }},
        {{"recover", "Reco&ver Unsaved Work…", "Restore autosaved changes after a crash"},
         [&] {
             if (!files.offerRecovery())
                 window.statusBar()->showMessage("There is no unsaved work to recover.", 8000);
         }},
    };
    for (const SampleProject& sample : sampleProjects)
        commands.push_back({{sample.command, QString("Open %1 Sample").arg(sample.title), sample.description},
                            [&] { files.openSample(sample.title); }});
    commands.insert(
        commands.end(),
        {
            {.info = {"save", "&Save", "Save the project, and keep its previous version as a backup", "Ctrl+S", "save"},
             .run = [&] { files.save(); },
             .startsGroup = true},
            {{"save-as", "Save &As…", "Save the project under another name", "Ctrl+Shift+S"}, [&] { files.saveAs(); }},
            {.info = {"import", "Import &Rules…", "Import an L-system from cpfg, Fractint or Houdini", "Ctrl+I"},
             .run = [&] { files.askAndImport(); },
             .startsGroup = true},
            {.info = {"export", "&Export…", "Export meshes, maps or a kit for a game engine", "Ctrl+Shift+E", "export"},
             .run = [&] { exports.showDialog(); },
             .enabled = [&] { return !exports.isRunning(); }},
            {.info = {"export-again", "Export A&gain", "Repeat the last export with the same settings", "Ctrl+E"},
             .run = [&] { exports.repeatLast(); },
             .enabled = [&] { return !exports.isRunning(); }},
            {.info = {"cancel-export", "&Cancel Export", "Stop the export, and leave existing files unchanged"},
             .run = [&] { exports.cancel(); },
             .enabled = [&] { return exports.isRunning(); }},
            {.info = {"quit", "&Quit", "Close the window", "Ctrl+Q"},
             .run = [&] { window.close(); },
             .startsGroup = true},
        });
    return commands;
}

} // namespace sward::ui
