#pragma once

#include "runtime/plant/live_plant.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QSlider;

namespace sward::ui {

struct Workspace;

/// Play Mode's view, with the controls that a game would give the player.
class PlayPane : public QWidget {
public:
    explicit PlayPane(Workspace& workspace);

private:
    QSlider* makeSiteSlider(const char* name);
    /// `names` lists the items anew each time the menu opens.
    QPushButton* makeMenuButton(const char* id, const QString& text, const QString& tooltip,
                                const std::function<std::vector<std::string>(const runtime::LivePlant&)>& names,
                                void (runtime::LivePlant::*action)(const std::string&));
    void applyTool(const Ray& ray, float margin);
    void refresh();

    Workspace& workspace_;
    QLabel* status_;
    QSlider* water_;
    QSlider* light_;
    QPushButton* pick_;
    QPushButton* signal_;
    QPushButton* pause_;
};

} // namespace sward::ui
