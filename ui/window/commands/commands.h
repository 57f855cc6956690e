#pragma once

#include "ui/util/action_registry.h"
#include "ui/util/pane_layouts.h"

namespace sward::ui {

class ExportRunner;
class ProjectFiles;
class Document;
class RulesPane;
class Viewport;
struct Workspace;

// Each function returns the commands of one menu.

std::vector<Command> fileCommands(QMainWindow& window, Workspace& workspace, ProjectFiles& files, ExportRunner& exports,
                                  PaneLayouts& layouts);
std::vector<Command> editCommands(QMainWindow& window, Workspace& workspace, const Viewport& viewport,
                                  PaneLayouts& layouts);
std::vector<Command> toolCommands(Workspace& workspace);
std::vector<Command> viewCommands(Workspace& workspace, Viewport& viewport);
std::vector<Command> plantCommands(QMainWindow& window, Workspace& workspace, Viewport& viewport, PaneLayouts& layouts);
std::vector<Command> shapeCommands(Workspace& workspace, ProjectFiles& files, const Viewport& viewport);
/// Copy, paste, hide, lock and the like, for the Edit menu.
std::vector<Command> selectionCommands(Workspace& workspace, const Viewport& viewport, const ActionRegistry& actions);
std::vector<Command> growthCommands(Workspace& workspace);
std::vector<Command> stageCommands(Workspace& workspace);
std::vector<Command> ruleCommands(QMainWindow& window, Workspace& workspace, ProjectFiles& files, RulesPane& pane,
                                  Viewport& viewport);
std::vector<Command> grassCommands(QMainWindow& window, Workspace& workspace, ProjectFiles& files);
std::vector<Command> groundCommands(QMainWindow& window, Workspace& workspace, ProjectFiles& files, Viewport& viewport);
std::vector<Command> landscapeCommands(QMainWindow& window, Workspace& workspace, ProjectFiles& files);
std::vector<Command> lightingCommands(Document& document, ProjectFiles& files);
std::vector<Command> shotCommands(Workspace& workspace, const Viewport& viewport, ExportRunner& exports);
std::vector<Command> windowCommands(PaneLayouts& layouts, Viewport& viewport, QWidget& rules,
                                    std::function<void()> showStartPage);
std::vector<Command> helpCommands(QMainWindow& window);

QMenu* presetMenu(QMainWindow& window, Document& document);
QMenu* materialMenu(QMainWindow& window, Document& document);
/// The built-in biomes and the user's, and the command that saves one.
QMenu* biomeMenu(QMainWindow& window, Workspace& workspace);

/// Submenu that adds a species from the gallery of textbook L-systems.
QMenu* galleryMenu(QMainWindow& window, Document& document, const Viewport& viewport, PaneLayouts& layouts);

} // namespace sward::ui
