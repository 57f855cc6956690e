#include "core/edit/landscape_edits.h"
#include "core/edit/project_edits.h"
#include "ui/panes/files/project_files.h"
#include "ui/panes/viewport/tools.h"
#include "ui/state/workspace.h"
#include "ui/util/qt_text.h"
#include "ui/util/widgets.h"
#include "ui/window/commands/commands.h"

#include <QMainWindow>
#include <QMenu>

namespace sward::ui {
namespace {

void scatterMesh(Workspace& workspace, ProjectFiles& files) {
    const auto chosen = files.assetChooser().chooseAsset("Scatter Mesh", AssetKind::Mesh);
    if (!chosen)
        return;
    const Obstacle measured{.shape = ObstacleShape::Mesh,
                            .meshAsset = std::get<std::shared_ptr<const MeshAsset>>(chosen->asset)};
    const Bounds size = workspace.live.scene().boundsOf(measured);
    workspace.document.editAndSelect("Scatter mesh", [&](Project& project) {
        const int species = addUnplacedSpecies(project, meshSpecies(chosen->link));
        Q_EMIT workspace.document.statusMessage("Paint or fill the new layer.");
        return Selection::of(insertLayerBySize(project, scatterLayerFor(*project.findSpecies(species), size)));
    });
    selectBrush(workspace.toolbox, BrushKind::Density);
}

void addFilterOfKind(Workspace& workspace, ProjectFiles& files, FilterKind kind) {
    const std::optional<LayerRef> layer = workspace.editableLayer();
    const auto image = layer && kind == FilterKind::Image
                           ? files.assetChooser().chooseAsset("Choose Mask Image", AssetKind::Image)
                           : std::nullopt;
    if (!layer || (kind == FilterKind::Image && !image))
        return;
    MaskFilter filter = MaskFilter::ofKind(kind);
    // Plants are far more often kept away from these than confined to them.
    if (layer->kind != LayerKind::Ground &&
        (kind == FilterKind::Path || kind == FilterKind::Water || kind == FilterKind::Plants))
        filter.mode = FilterMode::Remove;
    if (image) {
        filter.image = image->link;
        filter.loadedImage = std::get<std::shared_ptr<const Image>>(image->asset);
    }
    workspace.document.editAndSelect("Add filter", [&, own = *layer](Project& project) {
        addFilter(project, own, filter);
        return Selection::of(own, Selection::Filter, filtersOf(project, own).size() - 1);
    });
}

/// Asks for an image, and links the string that `locate` returns to it.
void chooseImage(ProjectFiles& files, Document& document, const QString& title,
                 const std::function<std::string&(Project&)>& locate) {
    if (const auto chosen = files.assetChooser().chooseAsset(title, AssetKind::Image))
        document.edit("Choose image",
                      [&](Project& project) { setAsset(project, locate(project) = chosen->link, chosen->asset); });
}

std::vector<Command> maskCommands(QMainWindow& window, Workspace& workspace, ProjectFiles& files) {
    Document& document = workspace.document;
    Toolbox& toolbox = workspace.toolbox;
    QMenu* kinds = named("filters", new QMenu(&window));
    for (int index = 0; index <= static_cast<int>(FilterKind::Plants); ++index)
        kinds->addAction(toQt(MaskFilter::ofKind(FilterKind{index}).label()), &window,
                         [&, index] { addFilterOfKind(workspace, files, FilterKind{index}); });
    const auto move = [&](const char* id, const QString& text, const QString& tooltip, int step) {
        const auto target = [&, step] {
            return LayerRef{document.selection().layerKind, static_cast<std::size_t>(document.selection().id + step)};
        };
        const auto swap = [&, target](Project& project) {
            visitLayers(project, target().kind,
                        [&](auto& list) { std::swap(list[document.selection().index()], list[target().index]); });
            return Selection::of(target());
        };
        return Command{{id, text, tooltip},
                       [&, swap] { document.editAndSelect("Move layer", swap); },
                       [&, target] {
                           return document.selection().kind == Selection::Layer &&
                                  target().index < countLayers(*document.project(), target().kind);
                       }};
    };
    return {
        {.info = {"add-filter", "Add &Filter…", "Limit the active layer by slope, noise, shade, water and the like", "",
                  "filter"},
         .run = [kinds] { kinds->popup(QCursor::pos()); },
         .enabled = [&] { return document.activeLayer().has_value(); },
         .startsGroup = true},
        {{"filter-image", "Choose Mask &Image…", "Replace the image of the selected filter"},
         [&] {
             chooseImage(files, document, "Choose Mask Image", [&](Project& project) -> std::string& {
                 return filtersOf(project, document.selection().layer())[document.selection().subIndex()].image;
             });
         },
         [&] {
             const Selection selection = document.selection();
             return selection.kind == Selection::Filter &&
                    filtersOf(*document.project(), selection.layer())[selection.subIndex()].kind == FilterKind::Image;
         }},
        {.info = {"show-mask", "Show &Mask", "Show where the active layer is, on the bare ground", "Shift+M"},
         .run = [&] { toolbox.setViewOption(&ViewOptions::maskOverlay, !toolbox.view().maskOverlay); },
         .enabled = [&] { return !document.project()->room; },
         .checked = [&] { return toolbox.view().maskOverlay; }},
        move("layer-up", "Move Layer &Up", "Put the selected layer before the one above it in the outliner", -1),
        move("layer-down", "Move Layer &Down", "Put the selected layer after the one below it in the outliner", 1),
    };
}

std::vector<Command> textureCommands(Document& document, ProjectFiles& files) {
    const auto selected = [&](auto& project) -> auto& {
        return project.materials[document.selection().index()];
    };
    const auto isMaterial = [&] {
        return document.selection().belongsToLayer() && document.selection().layerKind == LayerKind::Ground;
    };
    const auto hasColours = [&, selected, isMaterial] {
        return isMaterial() && !selected(*document.project()).colours.empty();
    };
    const auto choose = [&, selected, hasColours](const char* id, const QString& map, std::string GroundLayer::*link) {
        return Command{{id, "Choose " + map + "…", "Use this PBR texture for the selected ground material"},
                       [&, selected, map, link] {
                           chooseImage(files, document, "Choose " + map,
                                       [&](Project& project) -> std::string& { return selected(project).*link; });
                       },
                       hasColours};
    };
    return {
        {.info = {"ground-colours", "Choose Colour &Texture…", "Use your own texture for the selected ground material"},
         .run =
             [&, selected] {
                 chooseImage(files, document, "Choose Colour Texture", [&](Project& project) -> std::string& {
                     GroundLayer& layer = selected(project);
                     // The texture is multiplied by it.
                     layer.colour = layer.colours.empty() ? Colour{255, 255, 255} : layer.colour;
                     return layer.colours;
                 });
             },
         .enabled = isMaterial,
         .startsGroup = true},
        choose("ground-normals", "Normal Map", &GroundLayer::normals),
        choose("ground-roughness", "Roughness Map", &GroundLayer::roughness),
        choose("ground-heights", "Bump Map", &GroundLayer::heights),
        {{"ground-pattern", "&Remove Textures", "Go back to the generated pattern"},
         [&, selected] {
             document.edit("Remove textures", [&](Project& project) {
                 GroundLayer& layer = selected(project);
                 layer.colours = layer.normals = layer.roughness = layer.heights = "";
                 layer.images = {};
                 layer.colour = groundPresets()[static_cast<std::size_t>(layer.pattern)].colour;
             });
         },
         hasColours},
    };
}

std::vector<Command> seasonCommands(Document& document) {
    std::vector<Command> commands;
    for (const auto& [name, peak] : {std::pair{"Spring", 0.0}, {"Summer", 0.25}, {"Autumn", 0.5}, {"Winter", 0.75}}) {
        const double time = peak;
        const auto set = [time](Project& project) { project.season.time = time; };
        commands.push_back({.info = {"season-" + QString(name).toLower(), name, "Set the scene's season"},
                            .run = [&, set] { document.edit("Change season", set); },
                            .checked = [&, time] { return document.project()->season.time == time; },
                            .startsGroup = commands.empty()});
    }
    return commands;
}

} // namespace

std::vector<Command> landscapeCommands(QMainWindow& window, Workspace& workspace, ProjectFiles& files) {
    const auto isNotRoom = [&] { return !workspace.document.project()->room; };
    std::vector<Command> commands{
        {{"add-scatter", "Add &Scatter Layer", "Add a layer that scatters the active species", "", "plant-brush"},
         [&] { workspace.addScatterLayer(); },
         isNotRoom},
        {{"scatter-mesh", "Scatter M&esh…", "Add a layer that scatters a rock, a log or any other mesh file"},
         [&] { scatterMesh(workspace, files); },
         isNotRoom}};
    for (const std::vector<Command>& group :
         {maskCommands(window, workspace, files), textureCommands(workspace.document, files),
          seasonCommands(workspace.document)})
        commands.insert(commands.end(), group.begin(), group.end());
    return commands;
}

QMenu* materialMenu(QMainWindow& window, Document& document) {
    QMenu* menu = named("materials", new QMenu("Add &Ground Material", &window));
    for (const GroundLayer& preset : groundPresets())
        menu->addAction(toQt(preset.name), &window, [&] {
            document.editAndSelect("Add ground material", [&](Project& project) {
                if (project.room)
                    throw Error("a 2D room has an image instead of ground materials");
                return Selection::of(addLayer(project, preset));
            });
        });
    return menu;
}

} // namespace sward::ui
