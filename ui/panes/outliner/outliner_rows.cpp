#include "ui/panes/outliner/outliner_rows.h"

#include "core/base/text.h"
#include "core/edit/landscape_edits.h"
#include "core/edit/project_edits.h"
#include "core/edit/shape_edits.h"
#include "core/mask/exclusion_mask.h"
#include "ui/util/qt_text.h"

namespace sward::ui {
namespace {

void addHandEdits(std::vector<OutlinerRow>& rows, const Workspace& workspace, const Plant& plant, int plantIndex) {
    std::map<std::string, int> counts;
    std::size_t index = 0;
    forEachEdit(*plant.edits, [&]<class Edit>(const Edit& edit) {
        const std::string name = nameOfEdit(*plant.edits, index);
        OutlinerRow& row =
            rows.emplace_back(OutlinerRow{{Selection::HandEdit, plantIndex, static_cast<int>(index++)},
                                          toQt(++counts[name] > 1 ? name + " " + std::to_string(counts[name]) : name),
                                          "path",
                                          2,
                                          !edit.enabled});
        if constexpr (std::is_same_v<Edit, Bend>)
            row.isLost = workspace.branches.isLost(plant, edit);
        if (row.isLost) {
            row.text += " (branch lost)";
            row.icon = "problem";
        }
    });
}

void addSpeciesRows(std::vector<OutlinerRow>& rows, const Workspace& workspace, const Species& species,
                    const ExclusionMask& paths) {
    // With more plants than this, only those with a name or hand edits, or that are hidden or locked, are listed.
    constexpr std::size_t maxListed = 200;
    const Project& project = *workspace.document.project();
    const auto count = static_cast<std::size_t>(std::ranges::count(project.plants, species.id, &Plant::species));
    rows.push_back({{Selection::Species, species.id},
                    toQt(species.name + (count > maxListed ? " × " + withCommas(count) : "")),
                    "species",
                    0,
                    species.hidden,
                    species.locked});
    std::size_t listed = 0;
    for (int index = 0; index < std::ssize(project.plants) && listed < maxListed; ++index) {
        const Plant& plant = project.plants[static_cast<std::size_t>(index)];
        if (plant.species != species.id ||
            (count > maxListed && plant.name.empty() && plant.edits->empty() && !plant.hidden && !plant.locked))
            continue;
        ++listed;
        rows.push_back({{Selection::Plant, index},
                        toQt(plant.label(species)),
                        paths.hides(plant) ? "hidden" : "plant",
                        1,
                        plant.hidden,
                        plant.locked});
        addHandEdits(rows, workspace, plant, index);
    }
}

template <class Layer>
void addLayerRows(std::vector<OutlinerRow>& rows, const Layer& layer, LayerRef own) {
    rows.push_back({Selection::of(own), toQt(layer.name), iconOf(own.kind), 0, layer.hidden, layer.locked});
    for (std::size_t index = 0; const Area& area : layer.areas) {
        const auto kind = static_cast<std::size_t>(area.kind);
        rows.push_back({Selection::of(own, Selection::Area, index++),
                        std::array{"Rectangle", "Circle", "Polygon"}[kind],
                        std::array{"rect", "circle", "polygon"}[kind], 1});
    }
    for (std::size_t index = 0; const MaskFilter& filter : layer.filters)
        rows.push_back({Selection::of(own, Selection::Filter, index++),
                        std::array{"", "+ ", "− "}[static_cast<std::size_t>(filter.mode)] + toQt(filter.label()),
                        "filter", 1});
}

} // namespace

std::vector<OutlinerRow> listOutlinerRows(const Workspace& workspace) {
    const Project& project = *workspace.document.project();
    std::vector<OutlinerRow> rows{{{Selection::Terrain}, project.room ? "Room" : "Terrain", "terrain"}};
    for (int index = 0; project.terrain.meshAsset && index < std::ssize(project.terrain.meshAsset->objects); ++index) {
        const std::string& name = project.terrain.meshAsset->objects[static_cast<std::size_t>(index)].name;
        rows.push_back({{Selection::LevelObject, index},
                        toQt(name),
                        std::array{"terrain", "blocker",
                                   "hidden"}[static_cast<std::size_t>(project.terrain.objectNamed(name).role)],
                        1});
    }
    rows.push_back({{Selection::Season}, "Season", "season"});
    rows.push_back({{Selection::Wind}, "Wind", "wind"});
    if (!project.room)
        rows.push_back({{Selection::Sky}, "Sky", "sky"});
    rows.push_back({{Selection::Camera}, "Camera", "camera"});
    rows.push_back({{Selection::Shot}, "Shot", "film"});
    for (int index = 0; const ShotKeyframe& key : project.shot.keys)
        rows.push_back({{Selection::ShotKeyframe, index++}, QString("At %1 s").arg(key.time), "key", 1});
    for (int index = 0; const Water& water : project.water)
        rows.push_back(
            {{Selection::Water, index++}, toQt(water.name), water.kind == WaterKind::Lake ? "lake" : "river"});
    for (int index = 0; const Path& path : project.paths)
        rows.push_back({{Selection::Path, index++}, toQt(path.name), "path"});
    for (int index = 0; const Trampler& trampler : project.tramplers)
        rows.push_back({{Selection::Trampler, index++}, toQt(trampler.name), "trampler"});
    for (int index = 0; const Obstacle& obstacle : project.obstacles)
        rows.push_back({{Selection::Obstacle, index++}, toQt(obstacle.name), "obstacle"});
    if (project.reference)
        rows.push_back({{Selection::Reference}, "Reference picture", "frame"});
    forEachLayer(project, [&](const auto& layer, LayerRef own) { addLayerRows(rows, layer, own); });
    for (const ExclusionMask paths(project.paths); const Species& species : project.species)
        addSpeciesRows(rows, workspace, species, paths);
    return rows;
}

bool canRename(Selection selection) {
    using enum Selection::Kind;
    return std::ranges::count(std::array{Water, Path, Trampler, Obstacle, Layer, Species, Plant}, selection.kind) > 0;
}

void rename(Project& project, Selection selection, const std::string& name) {
    const auto renameIn = [&](const auto& list, auto& item) {
        item.name = name.empty() ? item.name : uniqueName(list, name, &item);
    };
    switch (selection.kind) {
    case Selection::Path: return renameIn(project.paths, project.paths[selection.index()]);
    case Selection::Trampler: return renameIn(project.tramplers, project.tramplers[selection.index()]);
    case Selection::Obstacle: return renameIn(project.obstacles, project.obstacles[selection.index()]);
    case Selection::Water: return renameIn(project.water, project.water[selection.index()]);
    case Selection::Layer: return renameLayer(project, selection.layer(), name);
    case Selection::Species: return renameIn(project.species, *project.findSpecies(selection.id));
    case Selection::Plant: project.plants[selection.index()].name = name; return;
    default: return;
    }
}

} // namespace sward::ui
