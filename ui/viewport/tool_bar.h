#pragma once

#include "ui/actions/action_set.h"
#include "ui/properties/field.h"
#include "ui/state/workspace.h"

#include <QToolBar>

class QComboBox;

namespace sward::ui {

/// The commands that are used most, and the settings of the brush.
class ToolBar : public QToolBar {
public:
    ToolBar(Workspace& workspace, const ActionSet& actions);

private:
    void refreshLayers();
    void refreshBrush();

    Workspace& workspace_;
    QComboBox* layers_;
    std::optional<std::pair<BrushKind, double>> builtFor_; ///< With the units per metre.
    std::vector<Field> brushFields_;
    QList<QAction*> brushActions_;
};

/// The tools, in two columns beside the viewport.
QWidget* makeToolPalette(const ActionSet& actions);

} // namespace sward::ui
