#include "ui/state/play_session.h"

#include "core/base/text.h"
#include "core/scene/plant_file_builder.h"
#include "core/system/process_memory.h"
#include "ui/util/qt_text.h"

namespace sward::ui {
namespace {

std::vector<Stage> waitsOf(const StageGraph& stages) {
    std::vector<Stage> waits;
    for (const Stage& stage : stages.nodes)
        if (stage.kind == StageKind::Wait)
            waits.push_back({.id = stage.id,
                             .until = stage.until,
                             .signal = stage.signal,
                             .quantity = stage.quantity,
                             .threshold = stage.threshold});
    return waits;
}

auto keyOf(const Plant& plant) {
    return std::tuple(plant.species, plant.id, static_cast<std::int64_t>(plant.seed));
}

} // namespace

PlaySession::PlaySession(Document& document, Playhead& playhead, Toolbox& toolbox, LiveScene& live)
    : document_(document), playhead_(playhead), toolbox_(toolbox), live_(live) {
    frameTimer_.setInterval(16);
    frameTimer_.callOnTimeout(this, &PlaySession::tick);
    editTimer_.setSingleShot(true);
    editTimer_.setInterval(300);
    editTimer_.callOnTimeout(this, [this] { start(); });
    connect(&toolbox, &Toolbox::changed, this, &PlaySession::followEditor);
    connect(&document, &Document::changed, this, &PlaySession::followEditor);
    connect(&document, &Document::opened, this, [this] {
        if (toolbox_.view().playMode)
            toolbox_.setViewOption(&ViewOptions::playMode, false);
        runs_.clear();
    });
}

void PlaySession::followEditor() {
    const Species* species = document_.activeSpecies();
    if (toolbox_.view().playMode && !species)
        return toolbox_.setViewOption(&ViewOptions::playMode, false);
    if (toolbox_.view().playMode && (!species_ || keyOf(document_.activePlant()) != key_)) {
        isRunning_ = true;
        start();
    } else if (toolbox_.view().playMode && *species != *species_) {
        editTimer_.start();
    } else if (!toolbox_.view().playMode && species_) {
        frameTimer_.stop();
        editTimer_.stop();
        suspend();
        plant_.reset();
        species_.reset();
        scheduler_.reset();
        Q_EMIT changed();
    }
}

void PlaySession::restart() {
    plant_.reset();
    runs_.erase(key_);
    isRunning_ = true;
    start();
}

void PlaySession::suspend() {
    if (plant_)
        runs_[key_] = {waitsOf(plant_->life().species().stages()), plant_->life().state().species, plant_->save()};
}

void PlaySession::start() {
    editTimer_.stop();
    suspend();
    const Project& project = *document_.project();
    const Plant placed = document_.activePlant();
    species_ = *document_.activeSpecies();
    // While its rules have errors, the same plant goes on with the last good ones.
    if (std::exchange(key_, keyOf(placed)) != keyOf(placed))
        plant_.reset();
    const lsys::Budget budget = live_.budget().forSpecies(species_->id);
    const runtime::Limits limits{budget.modules, budget.triangles, processMemory().limit, 30};
    const Result<> started = catchErrors([&] {
        const auto species =
            std::make_shared<const runtime::LiveSpecies>(buildPlantFile(placed, project), limits, sharedTextureCache());
        // A run holds when each wait ended, which other conditions would not have allowed.
        if (const auto run = runs_.find(key_); run != runs_.end() &&
                                               run->second.structureHash == species->structureHash() &&
                                               run->second.waits == waitsOf(species->stages())) {
            plant_ = runtime::LivePlant::restore(species, run->second.save, limits, true);
        } else {
            plant_.emplace(species, placed.seed, limits, true);
            const Site site = live_.scene().ground->siteAt(project.site, placed.position);
            plant_->set("water", site.water);
            plant_->set("light", site.light);
        }
        scheduler_ = scheduler_ ? scheduler_ : std::make_shared<runtime::Scheduler>(1);
        plant_->setScheduler(scheduler_);
    });
    if (!started)
        document_.reportError(started.error());
    sinceTick_.start();
    frameTimer_.start();
    Q_EMIT changed();
}

void PlaySession::setRunning(bool running) {
    isRunning_ = running;
    Q_EMIT changed();
}

void PlaySession::tick() {
    // After a stall, such as a dialog, the plant does not leap ahead.
    const double seconds = std::min(static_cast<double>(sinceTick_.restart()) / 1000, 0.5) * playhead_.speed();
    if (!plant_)
        return;
    const std::uint32_t revision = plant_->lastView().revision;
    // Not before there is a mesh, so that the seed is seen to sprout.
    const bool advances = isRunning_ && revision > 0;
    const Result<> advanced = catchErrors([&] { plant_->advance(advances ? seconds : 0); });
    if (!advanced && std::exchange(isRunning_, false))
        document_.reportError(advanced.error());
    if (advances || plant_->lastView().revision != revision)
        Q_EMIT changed();
}

void PlaySession::act(const std::function<std::string(runtime::LivePlant&)>& action) {
    if (!plant_)
        return;
    if (const Result<std::string> done = catchErrors([&] { return action(*plant_); }); !done)
        document_.reportError(done.error());
    else if (!done->empty())
        Q_EMIT document_.statusMessage(toQt(*done));
    Q_EMIT changed();
}

void PlaySession::keepRun() {
    const std::optional<std::size_t> index = document_.activePlantIndex();
    if (!plant_ || !index)
        return document_.reportError({"only a placed plant can keep a run; place one with the Place Plant tool"});
    const PlantEvents events = plant_->life().events();
    const double time = plant_->life().time();
    if (!document_.edit("Keep run", [&](Project& project) {
            Plant& plant = project.plants[*index];
            plant = plant.withoutKeptRun();
            for (const Cut& cut : events.cuts)
                plant.cuts.emplace_back(cut).played = true;
            plant.events = events.timed;
            plant.maturity = 1;
            plant.events.push_back({.time = time, .kind = PlantEvent::End});
        }))
        return;
    toolbox_.setViewOption(&ViewOptions::playMode, false);
    playhead_.seek(document_.activePlant().sceneTime(time));
    Q_EMIT document_.statusMessage(toQt("The plant keeps " + formatCount(events.cuts.size(), "cut") + " and " +
                                        formatCount(events.timed.size(), "event") + "."));
}

} // namespace sward::ui
