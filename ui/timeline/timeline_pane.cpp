#include "ui/timeline/timeline_pane.h"

#include "ui/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/timeline/graph_editor.h"
#include "ui/timeline/ruler.h"
#include "ui/widgets/labels.h"

#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

#include <utility>

namespace sward::ui {

TimelinePane::TimelinePane(Workspace& workspace, const ActionSet& actions)
    : workspace_(workspace), play_(actions["play"]), clock_(plainLabel("quiet")) {
    auto* bar = new QToolBar;
    bar->setIconSize({18, 18});
    for (const char* id : {"to-start", "previous-step", "play", "next-step", "to-end", "loop"})
        bar->addAction(actions[id]);
    clock_->setObjectName("clock");
    clock_->setFont(theme::codeFont());
    clock_->setContentsMargins(12, 0, 0, 0);
    clock_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(clock_);
    bar->addAction(actions["add-stage"]);
    qobject_cast<QToolButton*>(bar->widgetForAction(actions["add-stage"]))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(new GraphEditor(workspace, actions), 1);
    column->addWidget(new Ruler(workspace));
    column->addWidget(bar);
    connect(&workspace.live, &LiveScene::changed, this, &TimelinePane::refresh);
}

void TimelinePane::refresh() {
    const Playhead& playhead = workspace_.playhead;
    if (std::exchange(showsPlaying_, playhead.playing()) != playhead.playing())
        play_->setIcon(theme::icon(playhead.playing() ? "pause" : "play"));

    const Document& document = workspace_.document;
    const Species* species = document.activeSpecies();
    parentWidget()->setWindowTitle(species ? "Timeline of " + withoutMnemonics(toQt(species->name)) : "Timeline");
    QString text = QString("%1 / %2 s").arg(playhead.time(), 5, 'f', 2).arg(playhead.duration(), 0, 'f', 2);
    if (species)
        text += QString("   age %1")
                    .arg(workspace_.live.garden().ageOf(document.activePlant(), *document.project(), {playhead.time()}),
                         0, 'f', 2);
    clock_->setText(text);
}

} // namespace sward::ui
