#include "core/edit/project_edits.h"
#include "core/edit/rounding.h"
#include "core/files/image/raw_heights.h"
#include "core/terrain/mesh_ground.h"
#include "ui/panes/files/ground_import_dialogs.h"
#include "ui/panes/files/project_files.h"
#include "ui/panes/viewport/viewport.h"
#include "ui/util/qt_text.h"
#include "ui/window/commands/commands.h"

#include <QDir>
#include <QMainWindow>
#include <utility>

namespace sward::ui {
namespace {

void importHeights(ProjectFiles& files, Document& document) {
    auto chosen = files.assetChooser().chooseHeightMap("Import Height Map");
    if (!chosen)
        return;
    Terrain terrain = document.project()->terrain;
    const std::optional<glm::vec2> elevations = chosen->map.elevationRange;
    // Keep the user's height when the same map is imported again.
    const bool useFileHeight = elevations && (terrain.heightmap != chosen->link || terrain.raw != chosen->raw);
    if (useFileHeight)
        terrain.height = std::min<double>(roundToDecimals<double>(elevations->y - elevations->x, 3), maxTerrainSide);
    terrain.heightmap = chosen->link;
    terrain.raw = chosen->raw;
    terrain.samples = std::make_shared<const Grid<std::uint16_t>>(std::move(chosen->map.samples));
    document.edit("Import height map", [&](Project& project) { project.terrain = terrain; });
    document.select({Selection::Terrain});
    if (useFileHeight)
        Q_EMIT document.statusMessage(
            QString("The height map ranges from %1 to %2 m, so the terrain is %3 m high. Set its size to match.")
                .arg(elevations->x, 0, 'f', 1)
                .arg(elevations->y, 0, 'f', 1)
                .arg(terrain.height, 0, 'f', 1));
}

void changeRawSettings(ProjectFiles& files, Document& document) {
    const Project& project = *document.project();
    files.assetChooser().runWithFile(QDir(project.folder / ".").absoluteFilePath(toQt(project.terrain.heightmap)),
                                     [&] { importHeights(files, document); });
}

/// A level far from the origin would otherwise leave a new project's plant off the ground.
void moveSinglePlantOntoLevel(Project& project, const Bounds& level) {
    const Rectangle extent{xz(level.min), xz(level.max)};
    if (project.plants.size() == 1 && !extent.contains(project.plants[0].position))
        project.plants[0].position = glm::round(xz(level.centre()));
}

void importLevel(QMainWindow& window, ProjectFiles& files, Document& document, Viewport& viewport) {
    const auto chosen = files.assetChooser().chooseAsset("Import Level", AssetKind::Mesh);
    if (!chosen)
        return;
    Terrain terrain = document.project()->terrain;
    terrain.meshAsset = std::get<std::shared_ptr<const MeshAsset>>(chosen->asset);
    if (std::exchange(terrain.mesh, chosen->link) != chosen->link) {
        terrain.units = LengthUnit::Auto;
        terrain.up = UpAxis::Auto;
        removeUnusedRoles(terrain);
    }
    if (!showLevelImportDialog(window, terrain))
        return;
    document.edit("Import level", [&](Project& project) {
        project.terrain = terrain;
        moveSinglePlantOntoLevel(project, levelBounds(terrain));
    });
    document.select({Selection::Terrain});
    // Frame the level from above.
    viewport.setCamera({.eye = {0, 3, 4}, .target = {0, 0, 0}});
    viewport.frameSelection();
}

void chooseRoomImage(ProjectFiles& files, Document& document) {
    if (const auto chosen = files.assetChooser().chooseAsset("Choose Room Image", AssetKind::Image))
        document.edit("Choose room image", [&](Project& project) {
            Room& room = *project.room;
            setAsset(project, room.image = chosen->link, chosen->asset);
            room.size = glm::clamp(glm::dvec2(room.loadedImage->width, room.loadedImage->height) / Room::pixelsPerMetre,
                                   1.0, 1000.0);
        });
}

void addObstacle(Document& document, const Viewport& viewport, Obstacle obstacle) {
    obstacle.name = uniqueName(document.project()->obstacles, obstacle.name);
    obstacle.position = roundToDecimals(viewport.defaultSpawnPoint(), 2);
    document.edit("Add obstacle", [&](Project& project) { project.obstacles.push_back(obstacle); });
    document.select(Selection::lastOf(Selection::Obstacle, document.project()->obstacles));
}

void importObstacle(ProjectFiles& files, Document& document, const Viewport& viewport) {
    if (const auto chosen = files.assetChooser().chooseAsset("Import Mesh Obstacle", AssetKind::Mesh))
        addObstacle(document, viewport,
                    {.name = std::filesystem::path(chosen->link).stem().string(),
                     .shape = ObstacleShape::Mesh,
                     .mesh = chosen->link,
                     .meshAsset = std::get<std::shared_ptr<const MeshAsset>>(chosen->asset)});
}

void recordWalk(Workspace& workspace) {
    const WalkController& controller = workspace.live.walkController();
    const std::size_t index = *controller.index();
    const Trampler recorded = controller.recording();
    workspace.document.edit("Record walk", [&](Project& project) { project.tramplers[index] = recorded; });
}

} // namespace

std::vector<Command> groundCommands(QMainWindow& window, Workspace& workspace, ProjectFiles& files,
                                    Viewport& viewport) {
    Document& document = workspace.document;
    const auto terrainIs = [&](bool (*test)(const Terrain&)) {
        return [&, test] { return !document.project()->room && test(document.project()->terrain); };
    };
    const auto isNotRoom = [&] { return !document.project()->room; };
    const auto editTerrain = [&](const char* label, void (*change)(Terrain&)) {
        return [&, label, change] { document.edit(label, [change](Project& project) { change(project.terrain); }); };
    };
    return {
        {.info = {"import-heights", "Import &Height Map…", "Shape the terrain from a greyscale image"},
         .run = [&] { importHeights(files, document); },
         .enabled = terrainIs([](const Terrain& terrain) { return terrain.mesh.empty(); })},
        {.info = {"raw-settings", "R&AW Settings…", "Set the width, format and byte order of the RAW height map"},
         .run = [&] { changeRawSettings(files, document); },
         .enabled = terrainIs(
             [](const Terrain& terrain) { return terrain.mesh.empty() && isRawHeightMap(terrain.heightmap); })},
        {.info = {"remove-heights", "Remove Height &Map", "Return to the procedural terrain"},
         .run = editTerrain("Remove height map",
                            [](Terrain& terrain) {
                                std::tie(terrain.heightmap, terrain.samples, terrain.raw) =
                                    std::tuple("", nullptr, RawLayout());
                            }),
         .enabled = terrainIs([](const Terrain& terrain) { return !terrain.heightmap.empty(); })},
        {.info = {"remove-sculpt", "Clear &Sculpting", "Remove all sculpting from the terrain"},
         .run = editTerrain("Clear sculpting", [](Terrain& terrain) { terrain.sculpt = {}; }),
         .enabled = terrainIs([](const Terrain& terrain) { return !terrain.sculpt.empty(); })},
        {.info = {"import-level", "Import &Level…", "Use a glTF, OBJ or FBX file as the ground"},
         .run = [&] { importLevel(window, files, document, viewport); },
         .enabled = isNotRoom,
         .startsGroup = true},
        {.info = {"remove-level", "&Remove Level", "Use the terrain as the ground again"},
         .run =
             editTerrain("Remove level",
                         [](Terrain& terrain) { std::tie(terrain.mesh, terrain.meshAsset) = std::tuple("", nullptr); }),
         .enabled = terrainIs([](const Terrain& terrain) { return !terrain.mesh.empty(); })},
        {.info = {"remove-unused-roles", "Remove &Unused Roles",
                  "Remove the roles of objects that are no longer in the level"},
         .run = editTerrain("Remove unused roles", removeUnusedRoles),
         .enabled = terrainIs(hasUnusedRoles)},
        {.info = {"add-box", "Add &Box Obstacle", "Add a box that plants can avoid or cling to", "", "obstacle"},
         .run = [&] { addObstacle(document, viewport, {.name = "Box"}); },
         .enabled = isNotRoom,
         .startsGroup = true},
        {.info = {"add-sphere", "Add Sph&ere Obstacle", "Add a sphere that plants can avoid or cling to"},
         .run = [&] { addObstacle(document, viewport, {.name = "Sphere", .shape = ObstacleShape::Sphere}); },
         .enabled = isNotRoom},
        {.info = {"import-obstacle", "Import Mesh &Obstacle…", "Add a mesh that plants can avoid or cling to"},
         .run = [&] { importObstacle(files, document, viewport); },
         .enabled = isNotRoom},
        {.info = {"clear-site", "&Clear Moisture and Shade", "Erase the painted moisture and shade"},
         .run =
             [&] {
                 document.edit("Clear moisture and shade",
                               [](Project& project) { project.site.dry = project.site.shade = {}; });
             },
         .enabled = [&] { return !document.project()->site.empty(); },
         .startsGroup = true},
        {.info = {"room-picture", "Choose Room &Image…", "Show an image of the room under the grass"},
         .run = [&] { chooseRoomImage(files, document); },
         .enabled = [&] { return document.project()->room.has_value(); },
         .startsGroup = true},
        {.info = {"record-walk", "Record &Walk as Path", "Save the route that you walked as the trampler's path",
                  "Ctrl+R"},
         .run = [&] { recordWalk(workspace); },
         .enabled = [&] { return workspace.live.walkController().hasMoved(); },
         .startsGroup = true},
    };
}

} // namespace sward::ui
