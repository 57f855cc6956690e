#include "core/edit/project_edits.h"
#include "core/files/file_names.h"
#include "core/files/files.h"
#include "core/project_io/project_file.h"
#include "ui/panes/files/project_files.h"
#include "ui/panes/library/new_dialogs.h"
#include "ui/panes/rules/find_bar.h"
#include "ui/panes/rules/rules_pane.h"
#include "ui/panes/viewport/viewport.h"
#include "ui/util/dialogs.h"
#include "ui/util/qt_text.h"
#include "ui/window/commands/commands.h"

#include <QDir>
#include <QFileDialog>
#include <QMainWindow>
#include <QMenu>
#include <algorithm>

namespace sward::ui {
namespace {

/// Asks for a rule file and links a species to it. `chooseSpecies` receives the file's stem and returns the species id.
void linkRules(QMainWindow& window, Document& document, const QString& folder,
               const std::function<int(Project&, const std::string&)>& chooseSpecies) {
    const QString path =
        QFileDialog::getOpenFileName(&window, "Link Rule File", folder, "Rules (*.lsys);;All files (*)");
    if (path.isEmpty())
        return;
    const Result<std::string> read = readRuleFile(toPath(path));
    if (!read)
        return showError(&window, QFileInfo(path).fileName() + " could not be read.", read.error());
    document.editAndSelect("Link rule file", [&](Project& project) {
        const std::string link = relativeLinkTo(path, project);
        const auto sibling = std::ranges::find(project.species, link, &Species::file);
        const std::string rules = sibling == project.species.end() ? *read : sibling->rules;
        const int id = chooseSpecies(project, toPath(path).stem().string());
        project.findSpecies(id)->file = link;
        project.findSpecies(id)->rules = rules;
        return Selection{Selection::Species, id};
    });
}

void moveRulesToFile(QMainWindow& window, Document& document, const ProjectFiles& files) {
    const int id = document.activeSpecies()->id;
    const QString name = toQt(safeName(document.activeSpecies()->name)) + ".lsys";
    const QString path =
        askForSavePath(window, "Move Rules to File", QDir(files.folder()).filePath(name), "Rules (*.lsys)", {".lsys"});
    if (path.isEmpty())
        return;
    const Species& species = *document.project()->findSpecies(id);
    const std::string rules =
        rebaseRuleLinks(species.rules, species.assetFolder(document.project()->folder), toPath(path).parent_path());
    if (const Result<> written =
            files.inputs().checkOutput(toPath(path)).and_then([&] { return writeFile(toPath(path), rules); });
        !written)
        return showError(&window, "The rules could not be written. The project is unchanged.", written.error());
    document.edit("Move rules to a file", [&](Project& project) {
        project.findSpecies(id)->file = relativeLinkTo(path, project);
        project.findSpecies(id)->rules = rules;
    });
}

} // namespace

std::vector<Command> ruleCommands(QMainWindow& window, Workspace& workspace, ProjectFiles& files, RulesPane& pane,
                                  Viewport& viewport) {
    Document& document = workspace.document;
    const auto hasRules = [&] { return document.activeSpecies() != nullptr; };
    const auto isLinked = [&] { return document.activeSpecies() && !document.activeSpecies()->file.empty(); };
    const auto inPane = [&pane, hasRules](const char* id, const QString& text, const QString& tooltip, const char* keys,
                                          const std::function<void()>& run) {
        const auto raiseAndRun = [&pane, run] {
            pane.parentWidget()->show();
            pane.parentWidget()->raise();
            pane.activateWindow();
            run();
        };
        return Command{{id, text, tooltip, keys}, raiseAndRun, hasRules};
    };
    const auto startingGroup = [](Command command) {
        command.startsGroup = true;
        return command;
    };
    return {
        inPane("find", "&Find…", "Search the rules", "Ctrl+F", [&] { pane.findBar().open(false); }),
        inPane("replace", "&Replace…", "Find and replace text in the rules", "Ctrl+H",
               [&] { pane.findBar().open(true); }),
        inPane("find-next", "Find &Next", "Go to the next match", "F3", [&] { pane.findBar().findNext(1); }),
        inPane("find-previous", "Find &Previous", "Go to the previous match", "Shift+F3",
               [&] { pane.findBar().findNext(-1); }),
        startingGroup(inPane("complete", "Aut&ocomplete", "List completions at the cursor", "Ctrl+Space",
                             [&] { pane.complete(); })),
        inPane("comment", "&Toggle Comment", "Comment or uncomment the selected lines", "Ctrl+/",
               [&] { pane.toggleComments(); }),
        inPane("next-problem", "&Go to Next Problem", "Move the cursor to the next error or warning", "F8",
               [&] { pane.goToNextProblem(); }),
        inPane("fix", "Quick Fi&x", "Apply the suggested fix for an error or warning", "Ctrl+.",
               [&] { pane.fixProblem(); }),
        {.info = {"frame-plant", "Frame Pl&ant", "Fit the active plant in the viewport", "Ctrl+Return", "frame"},
         .run = [&] { viewport.frameActivePlant(); },
         .enabled = hasRules},
        {.info = {"link-rules", "Add &Linked Species…", "Add a species whose rules are in an external file"},
         .run =
             [&] {
                 linkRules(window, document, files.folder(), [&](Project& project, const std::string& name) {
                     return addSpecies(project, viewport.defaultSpawnPoint(), name, "");
                 });
             },
         .enabled = [&] { return !document.project()->room; },
         .startsGroup = true},
        {.info = {"relink-rules", "Lin&k to Another File…",
                  "Link this species to a different rule file, or to one that has moved"},
         .run =
             [&] {
                 linkRules(window, document, files.folder(), [&](auto&&...) { return document.activeSpecies()->id; });
             },
         .enabled = isLinked},
        {.info = {"move-rules", "&Move Rules to File…", "Save this species' rules to an external file, and link to it"},
         .run = [&] { moveRulesToFile(window, document, files); },
         .enabled = hasRules},
        {.info = {"embed-rules", "Em&bed Rules in Project",
                  "Store the rules in the project, and remove the link to their file"},
         .run =
             [&] {
                 document.edit("Embed rules", [&](Project& project) {
                     embedRules(*project.findSpecies(document.activeSpecies()->id), project.folder);
                 });
             },
         .enabled = isLinked},
    };
}

QMenu* galleryMenu(QMainWindow& window, Document& document, const Viewport& viewport, PaneLayouts& layouts) {
    auto* menu = new QMenu("Add from Gall&ery", &window);
    menu->setObjectName("gallery");
    QObject::connect(&document, &Document::opened, menu,
                     [menu, &document] { menu->setEnabled(!document.project()->room); });
    for (const BuiltInSpecies& species : builtInSpecies("gallery"))
        menu->addAction(species.name, &window, [&document, &viewport, &layouts, species] {
            addBuiltInSpecies(document, species, viewport.defaultSpawnPoint());
            layouts.select(Layout::Rules);
        });
    return menu;
}

} // namespace sward::ui
