#include "ui/viewport/guides.h"

#include "core/edit/gizmo.h"
#include "core/grass/wind_field.h"
#include "core/terrain/mesh_ground.h"
#include "ui/theme/theme.h"

namespace sward::ui {
namespace {

glm::vec4 withOpacity(const QColor& colour, float opacity) {
    return {colour.redF(), colour.greenF(), colour.blueF(), opacity};
}

Guide ringOn(const Ground& ground, glm::vec2 centre, double radius, glm::vec4 colour) {
    return {draped(outlineOf({AreaKind::Circle, {centre.x, centre.y, radius}}), ground), colour};
}

Guide arrowOn(const Ground& ground, glm::vec2 from, glm::vec2 shaft, glm::vec4 colour, float width) {
    const glm::vec2 tip = from + shaft;
    const glm::vec2 barb = glm::vec2(-shaft.y, shaft.x) * 0.1F;
    Guide arrow{{}, colour, width};
    for (const glm::vec2 point : {from, tip, tip - shaft * 0.22F + barb, tip, tip - shaft * 0.22F - barb})
        arrow.points.push_back(ground.pointAt(point));
    return arrow;
}

/// The wind's arrow stands in the middle of what is seen, at a size that suits the view.
struct WindDial {
    glm::vec2 centre;
    float metresPerSpeed;

    WindDial(const Ground& ground, const View& view) {
        const glm::vec3 point =
            ground.cast(view.rayThrough(glm::vec2(view.size) * glm::vec2(0.5F, 0.7F))).value_or(view.camera.target);
        centre = onGround(point);
        metresPerSpeed = glm::distance(glm::vec3(view.camera.eye), point) / 30;
    }
};

Handle windHandle(const Scene& scene, const View& view) {
    const WindDial dial(*scene.ground, view);
    return {Handle::Point, dial.centre + WindField(scene.project->wind).mean() * dial.metresPerSpeed,
            [dial](Project& project, glm::dvec2 to) {
                const glm::dvec2 velocity = (to - glm::dvec2(dial.centre)) / static_cast<double>(dial.metresPerSpeed);
                project.wind.direction = std::round(glm::degrees(std::atan2(velocity.y, velocity.x)));
                project.wind.speed = std::min(std::round(glm::length(velocity) * 10) / 10, 100.0);
            }};
}

void addWindOverlay(std::vector<Guide>& guides, const Scene& scene, const View& view, double breeze) {
    constexpr int reach = 9;
    const WindDial dial(*scene.ground, view);
    const WindField wind(scene.project->wind);
    // On a grid of the world's, so that the arrows do not slide with the camera.
    const float spacing = std::exp2(std::round(std::log2(dial.metresPerSpeed * 2.5F)));
    const float usual = std::max(glm::length(wind.mean()), 0.5F);
    for (int index = 0; index < (2 * reach + 1) * (2 * reach + 1); ++index) {
        const glm::vec2 step(index % (2 * reach + 1) - reach, index / (2 * reach + 1) - reach);
        const glm::vec2 point = (glm::round(dial.centre / spacing) + step) * spacing;
        const glm::vec2 velocity = wind.velocityAt(point, scene.time + breeze) / usual;
        const glm::vec4 colour = glm::mix(glm::vec4(0.6F, 0.85F, 1, 0.7F), glm::vec4(1, 0.75F, 0.3F, 1),
                                          glm::smoothstep(0.8F, 1.6F, glm::length(velocity)));
        if (glm::length(step) <= reach && scene.ground->holds(point))
            guides.push_back(arrowOn(*scene.ground, point, velocity * (0.5F * spacing), colour, 1.5F));
    }
}

/// Of a size that suits the view.
std::optional<Gizmo> gizmoOf(const Workspace& workspace, const View& view) {
    const std::vector<std::size_t>& plants = workspace.document.selectedPlants();
    const Ground& ground = *workspace.live.scene().ground;
    if (plants.empty() || workspace.toolbox.tool() != Tool::Move)
        return std::nullopt;
    return Gizmo(*workspace.document.project(), plants, ground.extent(), [&](glm::dvec2 centre) {
        return glm::distance(view.camera.eye, glm::dvec3(ground.pointAt(centre))) * 0.09 * view.size.y /
               view.focalLength();
    });
}

void addSelectedPlants(std::vector<Guide>& guides, const Workspace& workspace, const View& view) {
    constexpr std::size_t mostRings = 100;
    const Scene& scene = workspace.live.scene();
    const glm::vec4 selected = withOpacity(theme::warning, 1);
    const std::vector<const PlacedPlant*> plants = scene.placed(workspace.document.selectedPlants());
    for (const PlacedPlant* plant : plants)
        guides.push_back(plants.size() > mostRings ? Guide{{plant->transform[3]}, selected, 5}
                                                   : ringOn(*scene.ground, onGround(plant->transform[3]),
                                                            plant->adult.radius() / 6, selected));

    if (const std::optional<Gizmo> gizmo = gizmoOf(workspace, view)) {
        const auto arrowTo = [&](const Handle& handle, glm::vec4 colour) {
            return arrowOn(*scene.ground, gizmo->centre, handle.place - gizmo->centre, colour, 3);
        };
        guides.insert(guides.end(), {ringOn(*scene.ground, gizmo->centre, gizmo->radius, withOpacity(theme::accent, 1)),
                                     arrowTo(gizmo->alongX, withOpacity(theme::error, 1)),
                                     arrowTo(gizmo->alongZ, {0.4F, 0.62F, 1, 1}),
                                     {{scene.ground->pointAt(gizmo->centre), scene.ground->pointAt(gizmo->scale.place)},
                                      withOpacity(Qt::white, 0.7F)}});
    }
}

void addSelection(std::vector<Guide>& guides, const Workspace& workspace, const View& view) {
    const Scene& scene = workspace.live.scene();
    const Selection selection = workspace.document.selection();
    const glm::vec4 selected = withOpacity(theme::warning, 1);
    const Tool tool = workspace.toolbox.tool();
    const bool showsAll = tool != Tool::Paint && tool != Tool::Plant && tool != Tool::Walk;
    for (const auto& [whose, line] : outlinesOf(workspace))
        if (whose == selection || showsAll)
            guides.push_back(
                {line, whose == selection ? selected : withOpacity(Qt::white, 0.6F), whose == selection ? 2 : 1.3F});
    addSelectedPlants(guides, workspace, view);
    if (selection.kind == Selection::Trampler)
        guides.push_back(ringOn(*scene.ground, scene.trails[selection.index()].position(),
                                scene.trails[selection.index()].trampler.radius, selected));
    if (selection.kind == Selection::Wind) {
        const WindDial dial(*scene.ground, view);
        guides.push_back(arrowOn(*scene.ground, dial.centre,
                                 WindField(scene.project->wind).mean() * dial.metresPerSpeed, selected, 4));
    }
    Bounds box;
    if (const auto* level = dynamic_cast<const MeshGround*>(scene.ground.get());
        level && selection.kind == Selection::Part)
        box = level->boundsOfPart(scene.project->terrain.level->objects[selection.index()].name);
    if (selection.kind == Selection::Obstacle)
        box = scene.boundsOf(scene.project->obstacles[selection.index()]);
    for (int edge = 0; edge < 24 && !box.empty(); ++edge)
        if (const int corner = edge / 3, axis = 1 << edge % 3; (corner & axis) == 0)
            guides.push_back({{box.corner(corner), box.corner(corner | axis)}, selected});
    for (const Handle& handle : handlesOfSelection(workspace, view))
        guides.push_back({{scene.ground->pointAt(handle.place)},
                          handle.kind == Handle::Point ? withOpacity(Qt::white, 1) : selected,
                          handle.kind == Handle::Insertion ? 6.0F : 10});
}

} // namespace

std::vector<glm::vec3> draped(const std::vector<glm::vec2>& line, const Ground& ground) {
    const int mostPieces = std::max(400 / static_cast<int>(line.size()), 1);
    std::vector<glm::vec3> points{ground.pointAt(line.front())};
    for (std::size_t end = 1; end < line.size(); ++end) {
        const int pieces = std::clamp(static_cast<int>(glm::distance(line[end - 1], line[end]) * 2), 1, mostPieces);
        for (int piece = 1; piece <= pieces; ++piece)
            points.push_back(ground.pointAt(
                glm::mix(line[end - 1], line[end], static_cast<float>(piece) / static_cast<float>(pieces))));
    }
    return points;
}

std::vector<Outlined> outlinesOf(const Workspace& workspace) {
    const Project& project = *workspace.document.project();
    const Ground& ground = *workspace.live.scene().ground;
    std::vector<Outlined> outlines;
    if (const std::optional<std::size_t> layer = workspace.document.activeLayer())
        for (int index = 0; const Area& area : project.grass[*layer].areas)
            outlines.push_back({{Selection::Area, static_cast<int>(*layer), index++}, draped(outlineOf(area), ground)});
    for (int index = 0; const Path& path : project.paths)
        outlines.push_back({{Selection::Path, index++}, draped(path.centreLine(), ground)});
    for (int index = 0; const Trampler& trampler : project.tramplers)
        outlines.push_back(
            {{Selection::Trampler, index++}, draped({trampler.path.begin(), trampler.path.end()}, ground)});
    return outlines;
}

std::vector<Handle> handlesOfSelection(const Workspace& workspace, const View& view) {
    const Project& project = *workspace.document.project();
    const Selection selection = workspace.document.selection();
    if (selection.kind == Selection::Wind)
        return {windHandle(workspace.live.scene(), view)};
    if (const std::optional<Gizmo> gizmo = gizmoOf(workspace, view))
        return {gizmo->free, gizmo->alongX, gizmo->alongZ, gizmo->turn, gizmo->scale};
    // Other tools would have their clicks taken from them.
    if (workspace.toolbox.tool() != Tool::Move)
        return {};
    if (selection.kind == Selection::Area && !project.grass[selection.index()].locked)
        return handlesOfArea(project, selection.index(), static_cast<std::size_t>(selection.target));
    if (selection.kind == Selection::Obstacle)
        return {{.kind = Handle::Whole,
                 .place = project.obstacles[selection.index()].position,
                 .moveTo = [selection](Project& edited,
                                       glm::dvec2 to) { edited.obstacles[selection.index()].position = to; },
                 .label = "Move obstacle"}};
    if (selection.kind == Selection::Path)
        return handlesOfPath(project, selection.index());
    return selection.kind == Selection::Trampler ? handlesOfTrampler(project, selection.index())
                                                 : std::vector<Handle>();
}

std::vector<Guide> guidesOf(const Workspace& workspace, const View& view, std::optional<glm::vec3> brush, bool reversed,
                            double breeze) {
    const Scene& scene = workspace.live.scene();
    const Toolbox& toolbox = workspace.toolbox;
    std::vector<Guide> guides;
    if (toolbox.view().wind || workspace.document.selection().kind == Selection::Wind)
        addWindOverlay(guides, scene, view, breeze);
    addSelection(guides, workspace, view);
    if (const bool paints = toolbox.tool() == Tool::Paint; brush && (paints || toolbox.tool() == Tool::Plant)) {
        const QColor colour =
            (paints && toolbox.brush().mode == BrushMode::Erase) || reversed ? theme::error : Qt::white;
        guides.push_back(ringOn(*scene.ground, onGround(*brush), toolbox.brush().radius, withOpacity(colour, 1)));
        guides.push_back(ringOn(*scene.ground, onGround(*brush),
                                toolbox.brush().radius * (1 - toolbox.brush().softness), withOpacity(colour, 0.35F)));
    }
    return guides;
}

} // namespace sward::ui
