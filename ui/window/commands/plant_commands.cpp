#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/edit/project_edits.h"
#include "ui/panes/breeding/breeding_dialog.h"
#include "ui/panes/library/new_dialogs.h"
#include "ui/panes/library/user_species.h"
#include "ui/panes/viewport/tools.h"
#include "ui/panes/viewport/viewport.h"
#include "ui/state/workspace.h"
#include "ui/util/qt_text.h"
#include "ui/window/commands/commands.h"

#include <QMainWindow>
#include <numeric>

namespace sward::ui {
namespace {

/// Moves along +X until a tree of its neighbours' size would stand free, if the ground is large enough.
glm::dvec2 clearOfCrowns(const Scene& scene, glm::dvec2 wanted) {
    constexpr int maxMoves = 8;
    glm::dvec2 position = wanted;
    for (int move = 0; move < maxMoves; ++move) {
        const auto spaceOf = [](const PlacedPlant& plant) {
            const Rectangle crown{xz(plant.adultBounds.min), xz(plant.adultBounds.max)};
            return crown.expanded(crown.size().x / 2);
        };
        const auto neighbour = std::ranges::find_if(
            scene.plants, [&](const PlacedPlant& plant) { return spaceOf(plant).contains(position); });
        if (neighbour == scene.plants.end())
            return {std::min<double>(position.x, scene.ground->extent().max.x - 0.5), position.y};
        position.x = spaceOf(*neighbour).max.x + 0.01;
    }
    return wanted;
}

void addSpeciesFromTemplate(QMainWindow& window, Workspace& workspace, Viewport& viewport, PaneLayouts& layouts) {
    Document& document = workspace.document;
    const std::optional<BuiltInSpecies> species = askForTemplate(window);
    if (!species)
        return;
    addBuiltInSpecies(document, *species, clearOfCrowns(workspace.live.scene(), viewport.defaultSpawnPoint()));
    // A landscape seldom has a free spot.
    if (const std::optional<std::size_t> plant = document.activePlantIndex();
        plant && !workspace.live.scene().scatterLayers().empty()) {
        workspace.live.isolate({*plant});
        Q_EMIT document.statusMessage("The other plants are hidden. Press I to show them again.");
    }
    viewport.frameActivePlantWhenGrown();
    layouts.select(Layout::Shape);
    layouts.reveal("controls");
}

void scatterAsGrass(Workspace& workspace) {
    Document& document = workspace.document;
    const Species species = *document.activeSpecies();
    const VariantMeshes* meshes = workspace.live.growth().findMeshes(species.id);
    const double height = meshes && !meshes->adult().bounds.empty() ? meshes->adult().bounds.max.y : 0.5;
    if (!document.edit("Scatter as grass", [&](Project& project) { addSpeciesAsGrass(project, species, height); }))
        return;
    document.select(Selection::lastOf(Selection::Layer, document.project()->grass));
    selectBrush(workspace.toolbox, BrushKind::Density);
    Q_EMIT document.statusMessage("Paint or fill the new layer like any grass layer.");
}

void fillWithPlants(Workspace& workspace) {
    const Area area = workspace.selectedAreaOrGround();
    if (const std::optional<LayerRef> layer = workspace.editableScatterLayer())
        workspace.document.edit("Fill with plants", [&](Project& project) {
            if (std::vector<Area>& areas = areasOf(project, *layer); std::ranges::count(areas, area) == 0)
                areas.push_back(area);
        });
}

void selectSpeciesPlants(Document& document) {
    std::vector<std::size_t> plants(document.project()->plants.size());
    std::iota(plants.begin(), plants.end(), 0);
    std::erase_if(plants, [&](std::size_t index) {
        return document.project()->plants[index].species != document.activeSpecies()->id;
    });
    document.selectPlants(plants);
}

void selectBlockedPlants(Workspace& workspace) {
    const std::vector<std::size_t> blocked = workspace.blockedPlants();
    workspace.document.selectPlants(blocked);
    Q_EMIT workspace.document.statusMessage("Blockers cover " + toQt(formatCount(blocked.size(), "plant")) + ".");
}

void rerollSeeds(Document& document) {
    document.edit("Reroll seed", [&](Project& project) {
        for (const std::size_t index : document.editablePlants()) {
            // Short enough to read, and never the same as before.
            constexpr std::int64_t seeds = 9999;
            Plant& plant = project.plants[index];
            const auto jump =
                static_cast<std::int64_t>(combine64(static_cast<std::uint64_t>(plant.seed), index) % (seeds - 1));
            plant.seed = (std::max<std::int64_t>(plant.seed, 0) % seeds + jump) % seeds + 1;
        }
    });
}

void removeCuts(Document& document) {
    document.edit("Remove cuts", [&](Project& project) {
        for (const std::size_t index : document.editablePlants()) {
            project.plants[index].cuts.clear();
            project.plants[index].events.clear();
        }
    });
}

} // namespace

std::vector<Command> plantCommands(QMainWindow& window, Workspace& workspace, Viewport& viewport,
                                   PaneLayouts& layouts) {
    Document& document = workspace.document;
    const auto hasSpecies = [&] { return document.activeSpecies() && !document.project()->room; };
    return {
        {.info = {"new-species", "&New Species…", "Start a species from a template, and shape it with its controls",
                  "Ctrl+Shift+N"},
         .run = [&] { addSpeciesFromTemplate(window, workspace, viewport, layouts); },
         .enabled = [&] { return !document.project()->room; }},
        {.info = {"save-species", "Save Species to &Library…",
                  "Keep the active species, with its stages, for other projects"},
         .run = [&] { askToSaveSpecies(window, workspace); },
         .enabled = hasSpecies},
        {.info = {"fill-plants", "&Fill Ground with Plants",
                  "Cover the selected area, or the whole ground, with a scatter layer of the active species"},
         .run = [&] { fillWithPlants(workspace); },
         .enabled = hasSpecies,
         .dynamicText =
             [&] {
                 return document.selection().kind == Selection::Area ? "&Fill Area with Plants"
                                                                     : "&Fill Ground with Plants";
             },
         .startsGroup = true},
        {.info = {"select-plants", "Select &All of Species", "Select all plants of the active species"},
         .run = [&] { selectSpeciesPlants(document); },
         .enabled = hasSpecies,
         .startsGroup = true},
        {.info = {"select-blocked", "Select Plants in Bloc&kers",
                  "Select the plants that are inside or under a blocker"},
         .run = [&] { selectBlockedPlants(workspace); },
         .enabled = [&] { return document.project()->terrain.meshAsset != nullptr; }},
        {.info = {"sow", "&Scatter as Grass Layer", "Add a layer that scatters the active species like grass"},
         .run = [&] { scatterAsGrass(workspace); },
         .enabled = hasSpecies},
        {.info = {"breed", "&Breed…", "Generate mutations of the active species, and choose among them", "Ctrl+B"},
         .run = [&] { showBreedingDialog(window, workspace); },
         .enabled = hasSpecies,
         .startsGroup = true},
        {.info = {"reroll", "Rero&ll Seed", "Give each selected plant another seed", "Q"},
         .run = [&] { rerollSeeds(document); },
         .enabled = [&] { return !document.editablePlants().empty(); }},
        {.info = {"remove-cuts", "&Remove Cuts and Events",
                  "Restore the pruned branches of the selected plants, and drop what Play Mode has kept"},
         .run = [&] { removeCuts(document); },
         .enabled = [&] { return !document.selectedPlants().empty(); }},
    };
}

} // namespace sward::ui
