#include "ui/state/workspace.h"

#include "core/base/text.h"
#include "core/edit/landscape_edits.h"
#include "core/edit/project_edits.h"
#include "core/edit/rounding.h"
#include "core/grass/grass_field.h"
#include "core/lsystem/syntax/compiler.h"
#include "ui/util/qt_text.h"

namespace sward::ui {

const lsys::Controls& Workspace::activeControls() {
    if (document.activeRules() != controlsSource_) {
        controlsSource_ = document.activeRules();
        controls_ = lsys::findControls(lsys::LexedRules(controlsSource_));
    }
    return controls_;
}

std::vector<lsys::OrganDecl> Workspace::grownOrgans() const {
    const VariantMeshes* meshes = live.activeMeshes();
    const auto program = lsys::compile(document.activeRules()).value;
    if (!meshes || !program)
        return {};
    std::set<std::size_t> indices;
    for (const auto* byPosition : {&meshes->staticMeshes, &meshes->morphMeshes})
        for (const auto& [position, mesh] : *byPosition)
            for (const MeshBatch& batch : mesh->batches)
                if (batch.kind == MeshBatch::Organs && mesh->speciesIndex == 0 &&
                    batch.organ < (*program)->organs.size())
                    indices.insert(batch.organ);
    std::vector<lsys::OrganDecl> organs;
    organs.reserve(indices.size());
    for (const std::size_t index : indices)
        organs.push_back((*program)->organs[index]);
    return organs;
}

void Workspace::setRules(const QString& label, const std::string& rules, std::uint64_t mergeId) {
    document.edit(
        label, [&](Project& project) { sward::setRules(project, document.activeSpecies()->id, rules); }, mergeId);
}

std::optional<LayerRef> Workspace::editableLayer() {
    const Project& project = *document.project();
    const std::optional<LayerRef> layer = document.activeLayer();
    if (layer && !isLocked(project, *layer) && !isHidden(project, *layer))
        return layer;
    Q_EMIT document.statusMessage(!layer ? "There is no layer to paint. Add one in the outliner."
                                         : toQt(nameOf(project, *layer)) +
                                               (isLocked(project, *layer) ? " is locked. Unlock it in the outliner."
                                                                          : " is hidden. Show it in the outliner."));
    return std::nullopt;
}

std::optional<LayerRef> Workspace::editableScatterLayer() {
    const auto isActive = [this] { return document.activeLayer().value_or(LayerRef()).kind == LayerKind::Scatter; };
    const Species* species = document.activeSpecies();
    if (species && (document.selection().belongsToSpecies() || !isActive())) {
        const std::vector<ScatterLayer>& layers = document.project()->scatter;
        const auto own = std::ranges::find_if(layers, [&](const ScatterLayer& layer) {
            return layer.species.size() == 1 && layer.species[0].species == species->id;
        });
        if (own == layers.end())
            addScatterLayer();
        else
            document.select(Selection::of({LayerKind::Scatter, static_cast<std::size_t>(own - layers.begin())}));
    } else if (!isActive()) {
        Q_EMIT document.statusMessage("There is no species to scatter. Drag one from the library.");
    }
    return isActive() ? editableLayer() : std::nullopt;
}

void Workspace::addScatterLayer() {
    const Species* species = document.activeSpecies();
    const VariantMeshes* meshes = species ? live.growth().findMeshes(species->id) : nullptr;
    const ScatterLayer layer =
        species ? scatterLayerFor(*species, meshes ? meshes->adult().bounds : Bounds()) : ScatterLayer();
    document.editAndSelect("Add scatter layer",
                           [&](Project& project) { return Selection::of(insertLayerBySize(project, layer)); });
}

Area Workspace::selectedAreaOrGround() const {
    const Selection selection = document.selection();
    return selection.kind == Selection::Area ? areasOf(*document.project(), selection.layer())[selection.subIndex()]
                                             : Area::around(live.scene().ground->extent());
}

std::vector<std::size_t> Workspace::blockedPlants() const {
    const std::vector<Plant>& plants = document.project()->plants;
    std::vector<std::size_t> blocked;
    for (std::size_t index = 0; index < plants.size(); ++index)
        if (live.scene().ground->isBlocked(plants[index].position))
            blocked.push_back(index);
    return blocked;
}

void Workspace::reportReload(const std::string& link) {
    const std::size_t blocked = link == document.project()->terrain.mesh ? blockedPlants().size() : 0;
    const std::string hint =
        " Blockers cover " + formatCount(blocked, "plant") + "; see Plants > Select Plants in Blockers.";
    Q_EMIT document.statusMessage(toQt("Reloaded " + link + "." + (blocked > 0 ? hint : "")));
}

glm::vec3 Workspace::walk(glm::dvec2 direction, double seconds, glm::dvec2 fallback) {
    if (direction == glm::dvec2(0) || document.inTransaction())
        return glm::vec3(0);
    if (document.project()->tramplers.empty())
        document.edit("Add trampler", [&](Project& project) { addTrampler(project, {roundToDecimals(fallback, 2)}); });
    if (document.selection().kind != Selection::Trampler)
        document.select({Selection::Trampler, 0});
    const std::size_t index = document.selection().index();
    live.possessTrampler(index);

    const GroundPointer ground = live.scene().ground;
    const glm::vec2 from = live.walkController().trail().trampler.path.back();
    const double speedFactor =
        speedFactorIn(grassAt(buildGrassFields(*document.project(), live.scene().maskInputs()), from).depth);
    const glm::vec2 to = from + glm::vec2(glm::normalize(direction) *
                                          (document.project()->tramplers[index].speed * speedFactor * seconds));
    // The trampler may enter the ground's bounds but not leave them.
    if (!ground->contains(to) && ground->contains(from))
        return glm::vec3(0);
    live.walkController().moveTo(to);
    return ground->pointAt(live.walkController().trail().trampler.path.back()) - ground->pointAt(from);
}

void Workspace::prune(const PlacedPlant& placed, const std::vector<NodeRef>& nodes) {
    const auto refuse = [this](const QString& reason) { Q_EMIT document.statusMessage(reason); };
    if (pruneRunner.isPending())
        return refuse("The previous cut is still being applied. Wait for it, and click this branch again.");
    // Selecting rebuilds the scene that `placed` may be part of.
    const std::size_t index = placed.index;
    const std::size_t speciesIndex = placed.posed.mesh->speciesIndex;
    document.selectPlants({index});
    std::optional<PlantQuery> query = live.activeQuery();
    const Plant plant = document.activePlant();
    if (!query || !live.activeMeshes() || hasErrors(live.growth().reports.at(plant.species).diagnostics))
        return refuse("This plant is out of date, so it cannot be pruned. Fix any errors in the rules first.");
    const GrowthTimeline& timeline = *live.activeMeshes()->timeline;
    const Cut cut{live.activeAge(),
                  std::clamp(plant.growthTime(playhead.time(), timeline.schedule().duration()), 0.0, 1e10)};
    const int step = static_cast<int>(std::ceil(cut.age));
    const Age position(timeline.positionAt(cut.time));
    if (nodes.empty() || nodes[0].step != step ||
        (!position.isInteger() && timeline.interval(position.step).changesSpecies))
        return refuse("This part cannot be pruned. Click a branch that is not being shed, on a plant that is not "
                      "halfway into another species.");

    query->options.forceKeys = true;
    query->speciesIndex = speciesIndex;
    pruneRunner.submit(
        *query,
        [this, index, nodes, plant, cut, step](PlantBuilder& builder) {
            const DerivationCache::Pointer word = builder.derivations().derivation(step);
            const Skeleton skeleton = builder.poses().buildSkeleton(*word).skeleton;
            const PruneTarget target{builder.program(), word->word, skeleton};
            std::vector<Cut> cuts;
            bool sprouts = false;
            for (const NodeRef node : nodes) {
                if (node.node >= skeleton.nodes.size())
                    throw Error("the plant has changed; click the branch again");
                const std::uint64_t key = cuts.emplace_back(cut).key = target.keyOf(target.partToCut(node.node));
                const CutRanges ranges = target.findCutRanges({.buds = cut.buds, .key = key}, 1);
                sprouts = sprouts || (!ranges.empty() && ranges[0].buds > 0);
            }
            const char* outcome =
                !sprouts ? "Removed. This part has no buds, so nothing sprouts in its place."
                : step >= builder.lastStep()
                    ? "Pruned at the last growth step. Add a stage, or prune earlier, to see the buds sprout."
                    : "Pruned. Play the timeline to see the buds below the cut sprout.";
            return [this, index, plant, cuts, outcome] {
                if (index >= document.project()->plants.size() || document.project()->plants[index] != plant)
                    return;
                if (document.edit("Prune", [&](Project& project) {
                        if (!plant.edits->limbs.empty())
                            branches.anchorLimbs(index, project.plants[index].edits.edit());
                        std::ranges::copy(cuts, std::back_inserter(project.plants[index].cuts));
                    }))
                    Q_EMIT document.statusMessage(outcome);
            };
        },
        [this](const Diagnostic& cause) { document.reportError(cause); });
}

template <class Edit>
bool Workspace::addHandEdit(const QString& label, std::size_t plant, const Edit& edit) {
    HandEdits edits = *document.project()->plants[plant].edits;
    branches.anchorLimbs(plant, edits);
    const Edit* added = nullptr;
    if constexpr (std::is_same_v<Edit, Crown>) {
        added = &edits.crown.emplace(edit);
    } else {
        auto& list = std::get<std::vector<Edit>&>(std::tie(edits.bends, edits.forces, edits.strokes, edits.limbs));
        added = list.size() < HandEdits::maxCount ? &list.emplace_back(edit) : nullptr;
    }
    if (!added || document.project()->isLocked(document.project()->plants[plant])) {
        Q_EMIT document.statusMessage(
            added ? "This plant is locked. Unlock it in the outliner."
                  : QString("A plant can have at most %1 edits of one kind.").arg(HandEdits::maxCount));
        return false;
    }
    edits.clampToLimits();
    const bool isDone = document.edit(label, [&](Project& project) {
        project.plants[plant].edits.edit() = edits;
        // Or a path or the plant brush would remove the work.
        project.plants[plant].scattered = false;
    });
    if (isDone)
        document.select({Selection::HandEdit, static_cast<int>(plant), static_cast<int>(indexOfEdit(edits, added))});
    return isDone;
}

template bool Workspace::addHandEdit(const QString&, std::size_t, const Bend&);
template bool Workspace::addHandEdit(const QString&, std::size_t, const Force&);
template bool Workspace::addHandEdit(const QString&, std::size_t, const Crown&);
template bool Workspace::addHandEdit(const QString&, std::size_t, const CrownStroke&);
template bool Workspace::addHandEdit(const QString&, std::size_t, const Limb&);

void Workspace::addBranch(const Stage& stage) {
    if (document.selectedStages().empty())
        return;
    int id = document.selectedStages()[0];
    editStages("Add branch", [&](StageGraph& graph) { id = graph.addBranch(id, stage); });
    document.select({Selection::Stage, id});
}

StageGraph Workspace::stages() const {
    return document.activeSpecies() ? live.stagesOf(*document.activeSpecies()) : StageGraph();
}

StageGraph& Workspace::editableStages(Project& project) const {
    Species& species = *project.findSpecies(document.activeSpecies()->id);
    return species.stages = live.stagesOf(species);
}

void Workspace::editStages(const QString& label, const std::function<void(StageGraph&)>& change,
                           std::uint64_t mergeId) {
    StageGraph graph = stages();
    if (const Result<> done = catchErrors([&] { change(graph); }); !done)
        document.reportError(done.error());
    else if (graph.nodes.size() > StageGraph::maxNodes)
        Q_EMIT document.statusMessage(QString("A species can have at most %1 stages.").arg(StageGraph::maxNodes));
    else if (graph != stages())
        document.edit(
            label, [&](Project& project) { editableStages(project) = graph; }, mergeId);
}

} // namespace sward::ui
