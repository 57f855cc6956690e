#pragma once

#include "ui/properties/binding.h"
#include "ui/state/workspace.h"

namespace sward::ui {

/// What the properties pane shows for a selection.
struct Sheet {
    QString heading;
    std::vector<Binding> bindings;
    QString note;
    std::vector<const char*> actions; ///< Ids of commands, shown as buttons.
};

Sheet sheetOfSelection(Workspace& workspace);
Sheet stageSheet(Workspace& workspace, int id);

} // namespace sward::ui
