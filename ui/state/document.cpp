#include "ui/state/document.h"

#include "core/base/result.h"
#include "ui/util/qt_text.h"

#include <algorithm>
#include <utility>

namespace sward::ui {

void Document::open(Project project, const QString& path, const QString& title, std::optional<Project> saved) {
    history_ = UndoHistory(std::move(project));
    if (saved)
        history_.setSaved(std::move(*saved));
    transaction_ = nullptr;
    preview_.reset();
    ++openCount_;
    path_ = path;
    title_ = title;
    activeLayer_ = {};
    activeSpecies_ = 0;
    selection_ = {Selection::Layer};
    validateSelection();
    Q_EMIT opened();
    notifyChanged();
}

void Document::markSaved(const QString& path, const QString& title) {
    history_.markSaved();
    path_ = path;
    title_ = title;
    notifyChanged();
}

void Document::reportError(const Diagnostic& error) {
    Q_EMIT statusMessage(asSentence(error));
}

bool Document::edit(const QString& label, const ProjectEdit& change, std::uint64_t mergeId) {
    const bool isAllowed = !inTransaction();
    if (isAllowed) {
        Project edited = *project();
        change(edited);
        history_.push(std::move(edited), label.toStdString(), mergeId);
        lastEditMerged_ = std::exchange(lastMergeId_, mergeId) == mergeId && mergeId != 0;
    } else {
        Q_EMIT statusMessage("Another edit is in progress. Finish it, or cancel it with Esc.");
    }
    notifyChanged();
    return isAllowed;
}

void Document::editAndSelect(const QString& label, const std::function<Selection(Project&)>& change) {
    Selection wanted;
    const Result<bool> isDone =
        catchErrors([&] { return edit(label, [&](Project& project) { wanted = change(project); }); });
    if (!isDone)
        reportError(isDone.error());
    else if (*isDone)
        select(wanted);
}

void Document::applyToHistory(const ProjectEdit& change) {
    history_.applyToAll(change);
    notifyChanged();
}

void Document::updateSavedState(const ProjectEdit& change) {
    Project saved = *history_.saved();
    change(saved);
    history_.setSaved(std::move(saved));
    notifyChanged();
}

void Document::undo() {
    if (!inTransaction())
        history_.undo();
    notifyChanged();
}

void Document::redo() {
    if (!inTransaction())
        history_.redo();
    notifyChanged();
}

void Document::select(Selection selection) {
    if ((selection == selection_ && selectedPlants_.size() + selectedStages_.size() <= 1) || !exists(selection))
        return;
    selection_ = selection;
    selectedPlants_.clear();
    selectedStages_.clear();
    notifyChanged();
}

void Document::selectStages(std::vector<int> stages) {
    if (stages.empty())
        return;
    selection_ = {Selection::Stage, stages.front()};
    selectedStages_ = std::move(stages);
    notifyChanged();
}

void Document::selectPlants(const std::vector<std::size_t>& plants) {
    if (plants.empty())
        return select(selection_.kind == Selection::Plant ? Selection{Selection::Species, activeSpecies_} : selection_);
    std::vector<bool> seen(project()->plants.size());
    std::vector<std::size_t> valid;
    for (const std::size_t index : plants) {
        if (index < seen.size() && !seen[index]) {
            seen[index] = true;
            valid.push_back(index);
        }
    }
    if (valid.empty())
        return;
    selection_ = {Selection::Plant, static_cast<int>(valid.front())};
    selectedPlants_ = std::move(valid);
    plantCountAtSelection_ = seen.size();
    notifyChanged();
}

std::vector<std::size_t> Document::editablePlants() const {
    std::vector<std::size_t> plants = selectedPlants_;
    std::erase_if(plants, [this](std::size_t index) { return project()->isLocked(project()->plants[index]); });
    return plants;
}

std::optional<LayerRef> Document::activeLayer() const {
    for (const LayerKind kind : {activeLayer_.kind, LayerKind::Grass, LayerKind::Scatter, LayerKind::Ground})
        if (const std::size_t count = countLayers(*project(), kind); count > 0)
            return LayerRef{kind, std::min(activeLayer_.index, count - 1)};
    return std::nullopt;
}

std::optional<std::size_t> Document::activePlantIndex() const {
    const std::vector<Plant>& plants = project()->plants;
    if (selection_.belongsToPlant())
        return selection_.index();
    const auto first = std::ranges::find(plants, activeSpecies_, &Plant::species);
    return first == plants.end() ? std::nullopt : std::optional<std::size_t>(first - plants.begin());
}

Plant Document::activePlant() const {
    const std::optional<std::size_t> index = activePlantIndex();
    return index ? project()->plants[*index] : Plant{.species = activeSpecies_};
}

bool Document::exists(const Selection& selection) const {
    const auto stage = [&]() -> std::optional<Stage> {
        if (!activeSpecies())
            return std::nullopt;
        const StageGraph& own = activeSpecies()->stages;
        const StageGraph graph = own.empty() ? StageGraph::standard(1) : own;
        const Stage* found = graph.find(selection.id);
        return found ? std::optional(*found) : std::nullopt;
    };
    switch (selection.kind) {
    case Selection::LevelObject:
        return project()->terrain.meshAsset && selection.index() < project()->terrain.meshAsset->objects.size();
    case Selection::ShotKeyframe: return selection.index() < project()->shot.keys.size();
    case Selection::Path: return selection.index() < project()->paths.size();
    case Selection::Trampler: return selection.index() < project()->tramplers.size();
    case Selection::Obstacle: return selection.index() < project()->obstacles.size();
    case Selection::Water: return selection.index() < project()->water.size();
    case Selection::Layer: return selection.index() < countLayers(*project(), selection.layerKind);
    case Selection::Area:
        return exists(Selection::of(selection.layer())) &&
               selection.subIndex() < areasOf(*project(), selection.layer()).size();
    case Selection::Filter:
        return exists(Selection::of(selection.layer())) &&
               selection.subIndex() < filtersOf(*project(), selection.layer()).size();
    case Selection::Species: return project()->findSpecies(selection.id) != nullptr;
    case Selection::Plant: return selection.index() < project()->plants.size();
    case Selection::HandEdit:
        return exists({Selection::Plant, selection.id}) &&
               static_cast<std::size_t>(selection.subId) < project()->plants[selection.index()].edits->count();
    case Selection::Reference: return project()->reference.has_value();
    case Selection::Stage: return stage().has_value();
    case Selection::Link: return std::ranges::count(stage().value_or(Stage()).next, selection.subId) > 0;
    default: return true;
    }
}

void Document::notifyChanged() {
    validateSelection();
    Q_EMIT changed();
}

void Document::validateSelection() {
    const Project& current = *project();
    if (!activeSpecies() && !current.species.empty())
        activeSpecies_ = current.species.front().id;
    if (!exists(selection_)) {
        // A deleted stage falls back to the seed node, not the species, which a second Delete would remove.
        if (selection_.kind == Selection::ShotKeyframe)
            selection_ = {Selection::Shot};
        else if (selection_.kind == Selection::HandEdit && exists({Selection::Plant, selection_.id}))
            selection_ = {Selection::Plant, selection_.id};
        else if (selection_.isInStageGraph() && activeSpecies() && !activeSpecies()->stages.empty())
            selection_ = {Selection::Stage, activeSpecies()->stages.activePath().front()->id};
        else if (const auto layer = activeLayer(); layer && (!selection_.belongsToSpecies() || !activeSpecies()))
            selection_ = Selection::of(*layer);
        else
            selection_ = activeSpecies() ? Selection{Selection::Species, activeSpecies_} : Selection();
    }

    const auto index = static_cast<std::size_t>(selection_.id);
    // Adding or removing plants invalidates the selected indices.
    if (selection_.kind != Selection::Plant)
        selectedPlants_.clear();
    else if (selectedPlants_.empty() || plantCountAtSelection_ != current.plants.size())
        selectedPlants_ = {index};
    plantCountAtSelection_ = current.plants.size();
    std::erase_if(selectedStages_, [&](int id) {
        return selection_.kind != Selection::Stage || !exists({Selection::Stage, id});
    });
    if (selection_.kind == Selection::Stage && std::ranges::count(selectedStages_, selection_.id) == 0)
        selectedStages_ = {selection_.id};

    if (selection_.belongsToLayer())
        activeLayer_ = selection_.layer();
    else if (selection_.kind == Selection::Species)
        activeSpecies_ = selection_.id;
    else if (selection_.belongsToPlant())
        activeSpecies_ = current.plants[index].species;
}

Transaction::Transaction(Document& document) : document_(document) {
    document_.transaction_ = this;
    document_.preview_ = document_.history_.current();
}

Transaction::~Transaction() {
    if (close())
        document_.notifyChanged();
}

ProjectSnapshot Transaction::close() {
    if (document_.transaction_ != this)
        return nullptr;
    document_.transaction_ = nullptr;
    return std::exchange(document_.preview_, nullptr);
}

void Transaction::preview(const ProjectEdit& change) {
    if (document_.transaction_ != this)
        return;
    Project edited = *document_.history_.current();
    change(edited);
    document_.preview_ = std::make_shared<const Project>(std::move(edited));
    document_.notifyChanged();
}

void Transaction::commit(const QString& label) {
    if (const ProjectSnapshot result = close())
        document_.edit(label, [&](Project& project) { project = *result; });
}

} // namespace sward::ui
