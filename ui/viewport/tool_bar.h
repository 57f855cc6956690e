#pragma once

#include "ui/actions/action_set.h"
#include "ui/properties/field.h"
#include "ui/state/workspace.h"

#include <QToolBar>

class QComboBox;

namespace sward::ui {

/// The bar across the top: the commonest commands, the tools, and the brush with the layer that it paints.
class ToolBar : public QToolBar {
public:
    ToolBar(Workspace& workspace, const ActionSet& actions);

private:
    void addLabelled(QWidget* label, QWidget* editor);
    void refreshLayers();

    Workspace& workspace_;
    QComboBox* layers_;
    std::vector<Field> brushFields_;
};

} // namespace sward::ui
