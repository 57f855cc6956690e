#include "ui/panes/viewport/play_pane.h"

#include "ui/panes/viewport/play_view.h"
#include "ui/state/workspace.h"
#include "ui/util/flow_layout.h"
#include "ui/util/qt_text.h"
#include "ui/util/widgets.h"

#include <fmt/format.h>

#include <QButtonGroup>
#include <QMenu>
#include <QPushButton>
#include <QSlider>

namespace sward::ui {
namespace {

/// Coarse enough that a drag leaves few events.
constexpr int sliderSteps = 10;

QPushButton* makeButton(const char* id, const QString& text, const QString& tooltip) {
    QPushButton* button = named(id, new QPushButton(text));
    button->setToolTip(tooltip);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QWidget* makeGroup(std::initializer_list<BoxItem> items) {
    auto* group = new QWidget;
    setGaps(makeRow(items, group), {0, 0, 12, 0}, 4);
    return group;
}

std::size_t countShown(const runtime::LivePlant& plant, const std::string& organ) {
    const runtime::MeshStream::View& shown = plant.lastView();
    return shown.mesh ? shown.mesh->countOrgans(organ, shown.fraction) : 0;
}

/// A template declares many more organs than one plant has.
std::vector<std::string> shownOrgansOf(const runtime::LivePlant& plant) {
    std::vector<std::string> names = plant.life().species().organNames();
    std::erase_if(names, [&](const std::string& organ) { return countShown(plant, organ) == 0; });
    return names;
}

std::vector<std::string> stageNamesOf(const runtime::LivePlant& plant) {
    std::vector<std::string> names;
    for (const Stage& stage : plant.life().species().stages().nodes)
        if (stage.kind != StageKind::Seed)
            names.push_back(stage.name);
    return names;
}

std::string statusOf(const runtime::LivePlant& plant) {
    const runtime::Life& life = plant.life();
    const Stage& stage = life.stage().stage;
    std::string text = fmt::format("{}{}  ·  {:.1f} s  ·  age {:.1f}", stage.name,
                                   stage.id == StageSchedule::Entry::restId ? " (ended)" : "", life.time(), life.age());
    const Site site = life.timeline().siteAt(life.time());
    for (const auto& [name, amount, kind] :
         {std::tuple("water", site.water, PlantEvent::Water), std::tuple("light", site.light, PlantEvent::Light)})
        if (amount < life.lastSetting(kind).value - 0.005)
            text += fmt::format("  ·  the stages limit {} to {:.0f}%", name, 100 * amount);
    for (const std::string& organ : life.species().organNames())
        if (const std::size_t count = countShown(plant, organ); count > 0)
            text += fmt::format("  ·  {} × {}", count, organ);
    return text;
}

} // namespace

PlayPane::PlayPane(Workspace& workspace)
    : workspace_(workspace), status_(named("playStatus", plainLabel())), water_(makeSiteSlider("water")),
      light_(makeSiteSlider("light")), pick_(makeButton("playPick", "Pick", "A click picks a leaf, flower or fruit")),
      signal_(makeButton("playSignal", "", "Send the signal that the current stage waits for")),
      pause_(makeButton("playPause", "", "Pause or resume the plant's clock (Space)")) {
    PlaySession& session = workspace.playSession;
    auto* view = new PlayView(workspace);
    setFocusProxy(view);
    QPushButton* cut = makeButton("playCut", "Cut", "A click cuts off a branch");
    auto* tools = new QButtonGroup(this);
    for (QPushButton* tool : {pick_, cut}) {
        tool->setCheckable(true);
        tools->addButton(tool);
    }
    pick_->setChecked(true);
    QPushButton* harvest = makeMenuButton("playHarvest", "Harvest", "Pick all organs of one kind", shownOrgansOf,
                                          &runtime::LivePlant::harvest);
    QPushButton* go = makeMenuButton("playGo", "Go To", "Head for a stage, once the current one is over", stageNamesOf,
                                     &runtime::LivePlant::go);
    QPushButton* restart = makeButton("playRestart", "Restart", "Start again from the seed");
    QPushButton* keep = makeButton("playKeep", "Keep Run", "Make this run the plant's own cuts and events");

    auto* controls = new QWidget;
    auto* flow = new FlowLayout;
    controls->setLayout(flow);
    controls->setContentsMargins(8, 4, 8, 6);
    // The signal button comes last, since its width changes during a run.
    for (QWidget* group : {makeGroup({pick_, cut}), makeGroup({plainLabel("quiet", "Water"), water_}),
                           makeGroup({plainLabel("quiet", "Light"), light_}), makeGroup({harvest, go}),
                           makeGroup({pause_, restart, keep}), makeGroup({signal_})})
        flow->addWidget(group);
    status_->setContentsMargins(10, 6, 10, 0);
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    fillPane(this, {{view, 1}, status_, controls});

    connect(view, &PlayView::clicked, this, &PlayPane::applyTool);
    connect(signal_, &QPushButton::clicked, this, [&session] {
        session.act([](runtime::LivePlant& plant) {
            plant.signal(plant.awaitedSignal().value_or(""));
            return "";
        });
    });
    connect(pause_, &QPushButton::clicked, this, [&session] { session.setRunning(!session.isRunning()); });
    connect(restart, &QPushButton::clicked, &session, &PlaySession::restart);
    connect(keep, &QPushButton::clicked, &session, &PlaySession::keepRun);
    connect(&session, &PlaySession::changed, this, &PlayPane::refresh);
}

QSlider* PlayPane::makeSiteSlider(const char* name) {
    QSlider* slider = named(QString("play-") + name, new QSlider(Qt::Horizontal));
    slider->setRange(0, sliderSteps);
    slider->setPageStep(2);
    slider->setFixedWidth(90);
    slider->setFocusPolicy(Qt::TabFocus);
    slider->setToolTip(QString("The %1 that the plant gets from now on").arg(name));
    connect(slider, &QSlider::valueChanged, this, [this, name](int value) {
        workspace_.playSession.act([&](runtime::LivePlant& plant) {
            plant.set(name, static_cast<double>(value) / sliderSteps);
            return "";
        });
    });
    return slider;
}

QPushButton* PlayPane::makeMenuButton(const char* id, const QString& text, const QString& tooltip,
                                      const std::function<std::vector<std::string>(const runtime::LivePlant&)>& names,
                                      void (runtime::LivePlant::*action)(const std::string&)) {
    QPushButton* button = makeButton(id, text, tooltip);
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [=, &session = workspace_.playSession] {
        menu->clear();
        for (const std::string& name : session.plant() ? names(*session.plant()) : std::vector<std::string>())
            menu->addAction(escapeMnemonics(toQt(name)), menu, [=, &session] {
                session.act([&](runtime::LivePlant& plant) {
                    (plant.*action)(name);
                    return "";
                });
            });
    });
    return button;
}

void PlayPane::applyTool(const Ray& ray, float margin) {
    workspace_.playSession.act([&](runtime::LivePlant& plant) -> std::string {
        const std::optional<runtime::Part> part = plant.raycast(ray, pick_->isChecked() ? 0 : margin);
        if (!part)
            return "";
        if (pick_->isChecked())
            plant.pick(part->id);
        else
            plant.cut(part->id, Cut().buds);
        return fmt::format("{}: {}.", pick_->isChecked() ? "Picked" : "Cut", part->organ);
    });
}

void PlayPane::refresh() {
    const PlaySession& session = workspace_.playSession;
    const runtime::LivePlant* plant = session.plant();
    pause_->setText(session.isRunning() ? "Pause" : "Resume");
    status_->setText(plant ? toQt(statusOf(*plant)) : "The plant cannot grow until the errors in its rules are fixed.");
    const std::optional<std::string> awaited = plant ? plant->awaitedSignal() : std::nullopt;
    signal_->setText(awaited ? "Signal “" + escapeMnemonics(toQt(*awaited)) + "”" : "Signal");
    signal_->setEnabled(awaited.has_value());
    for (const auto& [slider, kind] : {std::pair(water_, PlantEvent::Water), std::pair(light_, PlantEvent::Light)}) {
        const QSignalBlocker blocker(slider);
        slider->setValue(qRound(sliderSteps * (plant ? plant->life().lastSetting(kind).value : 1)));
    }
}

} // namespace sward::ui
