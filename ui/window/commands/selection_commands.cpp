#include "core/base/text.h"
#include "core/edit/project_edits.h"
#include "core/model/plant_ids.h"
#include "core/project_io/project_file.h"
#include "ui/panes/viewport/viewport.h"
#include "ui/util/qt_text.h"
#include "ui/window/commands/commands.h"

#include <QAction>
#include <numeric>

namespace sward::ui {
namespace {

void copyPlants(Workspace& workspace) {
    const Project& project = *workspace.document.project();
    Project& copied = workspace.plantClipboard = {.species = project.species, .folder = project.folder};
    workspace.plantClipboardSource = workspace.document.openCount();
    for (const std::size_t index : workspace.document.selectedPlants())
        copied.plants.push_back(project.plants[index]);
    Q_EMIT workspace.document.statusMessage("Copied " + toQt(formatCount(copied.plants.size(), "plant")) + ".");
}

/// The first plant lands at `position`, and the others keep their places around it.
void pastePlants(Workspace& workspace, glm::dvec2 position) {
    Document& document = workspace.document;
    Project copied = workspace.plantClipboard;
    moveToFolder(copied, document.project()->folder);
    std::vector<std::size_t> pasted(copied.plants.size());
    std::iota(pasted.begin(), pasted.end(), document.project()->plants.size());
    const glm::dvec2 shift = position - copied.plants[0].position;
    // In its own project, a plant follows any edits to its species since it was copied.
    const auto hasOwnSpecies = [&](const Plant& plant) {
        const Species* species = document.project()->findSpecies(plant.species);
        return workspace.plantClipboardSource == document.openCount() && species &&
               species->name == copied.findSpecies(plant.species)->name;
    };
    document.edit("Paste plants", [&](Project& project) {
        PlantIdAllocator ids(project.plants);
        for (Plant plant : copied.plants) {
            if (!hasOwnSpecies(plant))
                plant.species = findOrCopySpecies(project, copied, plant.species);
            plant.id = ids.allocateNext(plant.species);
            plant.position = glm::clamp(roundToDecimals(plant.position + shift, 2), -1e6, 1e6);
            plant.name.clear();
            plant.hidden = plant.locked = false;
            project.plants.push_back(std::move(plant));
        }
    });
    document.selectPlants(pasted);
}

/// The selected plants, or all of a selected species.
std::vector<std::size_t> plantsInSelection(const Document& document) {
    if (document.selection().kind == Selection::Plant)
        return document.selectedPlants();
    if (document.selection().kind == Selection::HandEdit)
        return {document.selection().index()};
    std::vector<std::size_t> plants;
    for (std::size_t index = 0;
         document.selection().kind == Selection::Species && index < document.project()->plants.size(); ++index)
        if (document.project()->plants[index].species == document.selection().id)
            plants.push_back(index);
    return plants;
}

/// Switches a flag that plants and species both have.
Command flagCommand(Document& document, CommandInfo info, const char* label, bool Plant::*ofPlant,
                    bool Species::*ofSpecies) {
    const auto isSpecies = [&] { return document.selection().kind == Selection::Species; };
    const auto applies = [&, isSpecies] { return isSpecies() || document.selection().kind == Selection::Plant; };
    const auto isSet = [=, &document] {
        return applies() && (isSpecies() ? document.activeSpecies()->*ofSpecies : document.activePlant().*ofPlant);
    };
    const auto toggle = [=, &document] {
        document.edit(label, [&](Project& project) {
            if (isSpecies())
                project.findSpecies(document.selection().id)->*ofSpecies = !isSet();
            for (const bool value = !isSet(); const std::size_t index : document.selectedPlants())
                project.plants[index].*ofPlant = value;
        });
    };
    return {.info = std::move(info), .run = toggle, .enabled = applies, .checked = isSet};
}

} // namespace

std::vector<Command> selectionCommands(Workspace& workspace, const Viewport& viewport, const ActionRegistry& actions) {
    Document& document = workspace.document;
    return {
        {.info = {"copy", "Cop&y", "Copy the selected plants or stages", "Ctrl+C"},
         .run =
             [&] {
                 document.selection().kind == Selection::Plant ? copyPlants(workspace)
                                                               : actions["copy-stages"]->trigger();
             },
         .enabled =
             [&] {
                 return document.selection().kind == Selection::Plant || document.selection().kind == Selection::Stage;
             },
         .startsGroup = true},
        {.info = {"paste", "P&aste", "Add the copied plants or stages, also from another project", "Ctrl+V"},
         .run =
             [&] {
                 workspace.plantClipboard.plants.empty() ? actions["paste-stages"]->trigger()
                                                         : pastePlants(workspace, viewport.pointerGroundPosition());
             },
         .enabled = [&] { return !document.project()->room; }},
        flagCommand(document,
                    {"hide-plants", "&Hide Plants", "Hide the selected plants or species in the editor", "Shift+H"},
                    "Hide or show", &Plant::hidden, &Species::hidden),
        flagCommand(document,
                    {"lock-plants", "&Lock Plants", "Protect the selected plants or species from picking and edits"},
                    "Lock or unlock", &Plant::locked, &Species::locked),
        {.info = {"isolate", "Is&olate Plants", "Show only the selected plants or species, or all again", "I"},
         .run =
             [&] {
                 workspace.live.isolate(workspace.live.isIsolating() ? std::vector<std::size_t>()
                                                                     : plantsInSelection(document));
             },
         .enabled =
             [&] {
                 return workspace.live.isIsolating() || document.selection().belongsToPlant() ||
                        document.selection().kind == Selection::Species;
             },
         .checked = [&] { return workspace.live.isIsolating(); }},
    };
}

} // namespace sward::ui
