#pragma once

#include "ui/actions/action_set.h"
#include "ui/state/workspace.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace sward::ui {

/// The transport buttons, the stage graph and the ruler.
class TimelinePane : public QWidget {
public:
    TimelinePane(Workspace& workspace, const ActionSet& actions);

    QSize sizeHint() const override { return {800, 260}; }

private:
    void refresh();

    Workspace& workspace_;
    QAction* play_;
    QLabel* clock_;
    QComboBox* speed_;
    bool showsPlaying_ = false;
};

} // namespace sward::ui
