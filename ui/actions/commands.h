#pragma once

#include "ui/actions/action_set.h"

namespace sward::ui {

class Exports;
class ProjectFiles;
class Toolbox;
class Viewport;
struct Workspace;

// The rows of each menu.

std::vector<Command> fileCommands(QMainWindow& window, ProjectFiles& files, Exports& exports);
std::vector<Command> editCommands(QMainWindow& window, Workspace& workspace, const Viewport& viewport);
std::vector<Command> toolCommands(Toolbox& toolbox);
std::vector<Command> viewCommands(Workspace& workspace, Viewport& viewport);
std::vector<Command> growthCommands(Workspace& workspace);
std::vector<Command> helpCommands(QMainWindow& window);

} // namespace sward::ui
