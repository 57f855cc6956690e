#include "core/base/text.h"
#include "core/edit/project_edits.h"
#include "ui/actions/commands.h"
#include "ui/breeding/breeding_dialog.h"
#include "ui/qt_text.h"
#include "ui/state/workspace.h"

#include <QMainWindow>
#include <numeric>

namespace sward::ui {
namespace {

void sowAsGrass(Workspace& workspace) {
    Document& document = workspace.document;
    const Species species = *document.activeSpecies();
    const Growth* growth = workspace.live.garden().growthOf(species.id);
    const double height = growth && !growth->adult().reach.empty() ? growth->adult().reach.max.y : 0.5;
    document.edit("Sow as grass", [&](Project& project) { addLayerOf(project, species, height); });
    document.select({Selection::Layer, static_cast<int>(document.project()->grass.size()) - 1});
    workspace.toolbox.takeBrush(BrushKind::Density, BrushMode::Apply);
    Q_EMIT document.notice("Paint the new layer, or fill it, as you would grass.");
}

void fillWithPlants(Workspace& workspace) {
    const Selection selection = workspace.document.selection();
    workspace.plantIn(selection.kind == Selection::Area
                          ? std::optional(workspace.document.project()
                                              ->grass[selection.index()]
                                              .areas[static_cast<std::size_t>(selection.target)])
                          : std::nullopt);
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
    Q_EMIT workspace.document.notice("Blockers cover " + toQt(counted(blocked.size(), "plant")) + ".");
}

void removeCuts(Document& document) {
    document.edit("Remove cuts", [&](Project& project) {
        for (const std::size_t index : document.selectedPlants())
            project.plants[index].cuts.clear();
    });
}

} // namespace

std::vector<Command> plantCommands(QMainWindow& window, Workspace& workspace) {
    Document& document = workspace.document;
    const auto hasSpecies = [&] { return document.activeSpecies() && !document.project()->room; };
    return {
        {.id = "planting",
         .text = "Planting &Mix and Spacing",
         .run = [&] { document.select({Selection::Planting}); },
         .enabled = hasSpecies},
        {.id = "fill-plants",
         .text = "&Fill the Ground with Plants",
         .run = [&] { fillWithPlants(workspace); },
         .enabled = hasSpecies,
         .currentText =
             [&] {
                 return document.selection().kind == Selection::Area ? "&Fill the Area with Plants"
                                                                     : "&Fill the Ground with Plants";
             }},
        {.id = "select-plants",
         .text = "Select &All of the Species",
         .run = [&] { selectSpeciesPlants(document); },
         .enabled = hasSpecies,
         .startsGroup = true},
        {.id = "select-blocked",
         .text = "Select Those in Bloc&kers",
         .run = [&] { selectBlockedPlants(workspace); },
         .enabled = [&] { return document.project()->terrain.level != nullptr; }},
        {.id = "sow", .text = "&Sow as a Grass Layer", .run = [&] { sowAsGrass(workspace); }, .enabled = hasSpecies},
        {.id = "breed",
         .text = "&Breed…",
         .run = [&] { BreedingDialog(window, workspace).exec(); },
         .keys = {{"Ctrl+B"}},
         .enabled = hasSpecies,
         .startsGroup = true},
        {.id = "remove-cuts",
         .text = "&Remove the Cuts",
         .run = [&] { removeCuts(document); },
         .enabled = [&] { return !document.selectedPlants().empty(); }},
    };
}

} // namespace sward::ui
