#include "ui/state/live_scene.h"

#include "core/scene/shot_sequence.h"
#include "core/system/heap.h"

#include <QThreadPool>
#include <algorithm>
#include <cassert>

namespace sward::ui {
namespace {

void releaseMemoryWhenIdle(LiveScene& live) {
    auto* idleTimer = new QTimer(&live);
    idleTimer->setObjectName("idleTimer");
    idleTimer->setSingleShot(true);
    idleTimer->setInterval(3000);
    idleTimer->callOnTimeout([] { QThreadPool::globalInstance()->start(returnAllFreedMemory); });
    QObject::connect(&live, &LiveScene::changed, idleTimer, qOverload<>(&QTimer::start));
}

} // namespace

LiveScene::LiveScene(Document& document, Playhead& playhead)
    : document_(document), playhead_(playhead),
      dependencyWatcher_(
          document, [this](const Project& /*project*/) { return ruleDependencies(); },
          [this](const std::string& /*file*/) { requestGrowth(); }) {
    connect(&document, &Document::opened, this, &LiveScene::restart);
    connect(&document, &Document::changed, this, &LiveScene::followEdit);
    holdTimer_->setObjectName("holdTimer");
    holdTimer_->setSingleShot(true);
    holdTimer_->setInterval(1000);
    holdTimer_->callOnTimeout(this, &LiveScene::sendHeldRequest);
    connect(&playhead, &Playhead::changed, &walkController_, &WalkController::unpossess);
    connect(&playhead, &Playhead::changed, &document, &Document::heavyWorkStarting);
    connect(&playhead, &Playhead::changed, this, &LiveScene::requestGrowth);
    connect(&walkController_, &WalkController::changed, this, &LiveScene::rebuildScene);
    releaseMemoryWhenIdle(*this);
    restart();
}

bool LiveScene::isUpToDate() const {
    return std::ranges::all_of(document_.project()->species, [&](const Species& species) {
        const auto report = growth_->reports.find(species.id);
        return report != growth_->reports.end() && report->second.rules == species.rules;
    });
}

StageGraph LiveScene::stagesOf(const Species& species) const {
    const VariantMeshes* meshes = growth_->findMeshes(species.id);
    return species.stages.empty() ? StageGraph::standard(meshes ? meshes->ruleSteps : 0) : species.stages;
}

std::optional<VariantKey> LiveScene::variantOf(const Plant& plant, std::optional<std::size_t> index) const {
    if (!index)
        return VariantKey{plant.species, Plant::useRuleSeed};
    const VariantKey* variant = growth_->variants->find(plant, *index);
    return variant && variant->seed == plant.seed ? std::optional(*variant) : std::nullopt;
}

std::optional<PlantQuery> LiveScene::queryOf(const Plant& plant, std::optional<std::size_t> index) const {
    const Species* species = document_.project()->findSpecies(plant.species);
    if (!species || !growth_->reports.contains(species->id) || growth_->reports.at(species->id).rules != species->rules)
        return std::nullopt;
    const std::optional<VariantKey> variant = variantOf(plant, index);
    if (!variant || !growth_->variants->specs().contains(*variant))
        return std::nullopt;
    const auto meshes = growth_->meshes.find(*variant);
    const bool truncated = meshes != growth_->meshes.end() && meshes->second.isTruncated &&
                           !hasErrors(growth_->reports.at(species->id).diagnostics);
    return PlantQuery{species->id,
                      growth_->variants->specs().at(*variant),
                      {.budget = budget_.forSpecies(species->id)},
                      truncated ? std::optional(meshes->second.lastStep) : std::nullopt};
}

const VariantMeshes* LiveScene::activeMeshes() const {
    if (!document_.activeSpecies())
        return nullptr;
    const Plant plant = document_.activePlant();
    return growth_->findMeshes(
        variantOf(plant, document_.activePlantIndex()).value_or(VariantKey{plant.species, plant.seed}));
}

double LiveScene::activeAge() const {
    const VariantMeshes* meshes = activeMeshes();
    return meshes ? meshes->timeline->ageAt(
                        document_.activePlant().growthTime(playhead_.time(), meshes->timeline->schedule().duration()))
                  : 0;
}

void LiveScene::setMinDuration(double seconds) {
    if (std::exchange(minDuration_, seconds) != seconds)
        rebuildScene();
}

void LiveScene::possessTrampler(std::size_t index) {
    assert(index < scene_.trails.size());
    if (playhead_.isPlaying())
        playhead_.setPlaying(false);
    walkController_.possess(index, scene_.trails[index], playhead_.atEnd() ? 0 : playhead_.time());
}

void LiveScene::raiseBudget(int species, double budgetRatio) {
    budget_.raise(species, budgetRatio);
    requestGrowth();
}

void LiveScene::setSoftwareRendering(bool enabled) {
    budget_.setSoftwareRendering(enabled);
    requestGrowth();
}

void LiveScene::setGroundVisible(bool visible) {
    scene_.showsGround = visible;
    rebuildScene();
}

std::set<std::string> LiveScene::ruleDependencies() const {
    std::set<std::string> files;
    for (const auto& [species, report] : growth_->reports)
        for (const std::filesystem::path& file : report.files)
            files.insert(file.generic_string());
    return files;
}

void LiveScene::restart() {
    lod_ = 0;
    isolated_.clear();
    preview_ = {};
    scene_.showsGround = true;
    budget_.clearRaises();
    growth_ = std::make_shared<const GrowthSnapshot>();
    worker_ = std::make_unique<QueuedGrowthWorker>([this](const std::shared_ptr<const GrowthSnapshot>& growth) {
        const std::set<std::string> watched = ruleDependencies();
        growth_ = growth;
        if (ruleDependencies() != watched)
            dependencyWatcher_.scheduleCheck();
        hasHeldRequest_ ? requestGrowth() : rebuildScene();
    });
    playhead_.seek(playhead_.duration());
}

void LiveScene::isolate(const std::vector<std::size_t>& plants) {
    isolated_.clear();
    for (const std::size_t index : plants)
        isolated_.emplace(document_.project()->plants[index].species, document_.project()->plants[index].id);
    rebuildScene();
}

void LiveScene::setPreviewMesh(std::size_t plant, MeshPointer original, MeshPointer preview) {
    preview_ = {plant, std::move(original), std::move(preview)};
    rebuildScene();
}

void LiveScene::applyViewState() {
    const Project& project = *scene_.project;
    const auto isIsolated = [this](const Plant& plant) { return isolated_.contains({plant.species, plant.id}); };
    if (isIsolating() && std::ranges::none_of(project.plants, isIsolated))
        isolated_.clear();
    std::erase_if(scene_.plants, [&](const PlacedPlant& placed) {
        const Plant& plant = project.plants[placed.index];
        return isIsolating() ? !isIsolated(plant) : project.isHidden(plant);
    });
    if (isIsolating())
        scene_.prototypeMeshes.clear();
    std::erase_if(scene_.prototypeMeshes,
                  [&](const auto& entry) { return project.findSpecies(entry.first.species)->hidden; });
    if (!preview_.mesh)
        return;
    const auto placed = std::ranges::find(scene_.plants, preview_.plant, &PlacedPlant::index);
    if (placed != scene_.plants.end() && placed->posed.mesh == preview_.original)
        placed->posed.mesh = preview_.mesh;
    else
        preview_ = {};
}

void LiveScene::setLod(int lod) {
    lod_ = std::clamp(lod, 0, maxLod);
    requestGrowth();
}

void LiveScene::setKeyedSeason(std::optional<double> season) {
    if (std::exchange(keyedSeason_, season) != season)
        requestGrowth();
}

ProjectSnapshot LiveScene::shownProject() const {
    return keyedSeason_ ? inSeasonOf(document_.project(), {.season = *keyedSeason_}) : document_.project();
}

void LiveScene::followEdit() {
    hasHeldRequest_ = document_.lastEditMerged() && isGrowing() && holdTimer_->isActive() &&
                      document_.project()->species != scene_.project->species;
    hasHeldRequest_ ? rebuildScene() : requestGrowth();
}

void LiveScene::sendHeldRequest() {
    if (hasHeldRequest_)
        requestGrowth();
}

void LiveScene::requestGrowth() {
    hasHeldRequest_ = false;
    holdTimer_->start();
    worker_->request(shownProject(), playhead_.atEnd() ? std::numeric_limits<double>::max() : playhead_.time(), budget_,
                     lod_);
    rebuildScene();
}

void LiveScene::rebuildScene() {
    const ProjectSnapshot project = shownProject();
    const double growthDuration = std::max(growth_->duration(*project), minDuration_);
    // With no growth to play, use the length of the wind loop.
    playhead_.setDuration(growthDuration > 0 ? growthDuration : project->wind.loop);

    if (const QSignalBlocker blocker(walkController_);
        scene_.project && scene_.project->tramplers != project->tramplers)
        walkController_.unpossess();
    const bool showsGround = scene_.showsGround;
    scene_ = composeScene(project, Ground::create(*project, scene_.ground), *growth_, {playhead_.time()});
    scene_.showsGround = showsGround;
    applyViewState();
    if (const std::optional<std::size_t> possessed = walkController_.index())
        scene_.trails[*possessed] = walkController_.trail();
    Q_EMIT changed();
}

} // namespace sward::ui
