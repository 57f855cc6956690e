#include "ui/panes/viewport/viewport.h"

#include "core/edit/camera_navigation.h"
#include "core/scene/shot_sequence.h"
#include "core/terrain/mesh_ground.h"
#include "ui/panes/viewport/overlays.h"
#include "ui/panes/viewport/tools.h"

#include <QGuiApplication>
#include <QMouseEvent>

namespace sward::ui {
namespace {

Bounds selectedBounds(const Workspace& workspace) {
    const Scene& scene = workspace.live.scene();
    const Selection selection = workspace.document.selection();
    Bounds bounds;
    for (const auto& [owner, line] : buildOutlines(workspace))
        for (const glm::vec3 point : owner == selection ? line : std::vector<glm::vec3>())
            bounds.add({point - 1.0F, point + 1.0F});
    for (const PlacedPlant* plant :
         scene.findPlants(selection.kind == Selection::HandEdit ? std::vector{selection.index()}
                                                                : workspace.document.selectedPlants()))
        bounds.add(plant->adultBounds);
    if (selection.belongsToSpecies() && !selection.belongsToPlant())
        for (const PlacedPlant& plant : scene.plants)
            if (scene.project->plants[plant.index].species == workspace.document.activeSpecies()->id)
                bounds.add(plant.adultBounds);
    if (selection.kind == Selection::Obstacle)
        return scene.boundsOf(scene.project->obstacles[selection.index()]);
    if (selection.kind == Selection::Layer || selection.kind == Selection::Filter)
        return scene.boundsOf(maskOf(*scene.project, selection.layer()),
                              selection.layerKind == LayerKind::Grass ? scene.project->grass[selection.index()].height
                                                                      : 1);
    if (const auto* level = dynamic_cast<const MeshGround*>(scene.ground.get());
        level && selection.kind == Selection::LevelObject)
        return level->objectBounds(scene.project->terrain.meshAsset->objects[selection.index()].name);
    return selection.isSceneWide() || (selection.kind == Selection::Water && bounds.empty()) ? scene.ground->bounds()
                                                                                             : bounds;
}

bool isShiftOrEraser(const QSinglePointEvent& event) {
    return event.modifiers().testFlag(Qt::ShiftModifier) || event.pointerType() == QPointingDevice::PointerType::Eraser;
}

float pressureOf(const QEvent& event) {
    const auto* pen = dynamic_cast<const QTabletEvent*>(&event);
    return pen ? static_cast<float>(pen->pressure()) : 1;
}

} // namespace

Viewport::Viewport(Workspace& workspace)
    : workspace_(workspace), shotOverlay_(new ShotOverlay(*this)),
      movementKeys_([this](glm::dvec3 direction, double seconds) { applyMovement(direction, seconds); }) {
    setObjectName("viewport");
    setMouseTracking(true);
    setTabletTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(240, 160);
    connect(&workspace.document, &Document::opened, this, &Viewport::onProjectOpened);
    connect(&workspace.live, &LiveScene::changed, this, &Viewport::onSceneChanged);
    connect(&workspace.toolbox, &Toolbox::changed, this, [this] {
        if (activeTool(workspace_.toolbox).usesMovementKeys)
            setFocus();
        workspace_.branches.setToolActive(activeTool(workspace_.toolbox).picksBranches);
        updateHover();
        syncShotCamera();
        update();
    });
    // Queued, since hovering changes the highlight in turn.
    connect(&workspace.branches, &BranchTracker::changed, this, &Viewport::updateHover, Qt::QueuedConnection);
    connect(&workspace.inspector, &RuleInspector::highlightChanged, this, [this] { update(); });
    connect(
        this, &RenderWidget::ready, this,
        [this] { workspace_.live.setSoftwareRendering(renderer() && renderer()->isSoftware()); }, Qt::QueuedConnection);
}

View Viewport::view() const {
    return makeView(shotKeyframe_ ? shotOverlay_->viewportCamera(camera_) : camera_);
}

void Viewport::setCamera(const Camera& camera) {
    camera_ = camera;
    framingPending_ = plantFramingPending_ = false;
    update();
}

void Viewport::frameBounds(const Bounds& bounds) {
    const Camera framed = frameCamera(bounds, view().aspect(), camera_);
    const Scene& scene = workspace_.live.scene();
    setCamera(scene.showsGround ? raiseAboveGround(framed, *scene.ground) : framed);
    lastFramedCamera_ = camera_;
}

void Viewport::frameSelection() {
    frameBounds(selectedBounds(workspace_));
}

void Viewport::frameActivePlant() {
    const Scene& scene = workspace_.live.scene();
    for (const Plant active = workspace_.document.activePlant(); const PlacedPlant& plant : scene.plants)
        if (scene.project->plants[plant.index] == active)
            return frameBounds(plant.adultBounds);
}

void Viewport::frameAll() {
    const Scene& scene = workspace_.live.scene();
    Bounds all = scene.bounds();
    if (scene.showsGround) {
        all.add(scene.ground->bounds());
        // From eye height the ground would be a sliver, so look down by at least 30 degrees.
        const glm::dvec3 toEye = camera_.eye - camera_.target;
        camera_.eye.y = std::max(camera_.eye.y, camera_.target.y + 0.58 * std::hypot(toEye.x, toEye.z));
    }
    frameBounds(all);
}

void Viewport::zoomPixelPerfect() {
    const double zoom = std::max(std::round(view().focalLength() / camera_.eye.y / Room::pixelsPerMetre), 1.0);
    const double perMetre = zoom * Room::pixelsPerMetre;
    const glm::dvec2 half = glm::dvec2(view().size) / 2.0;
    const glm::dvec2 corner = glm::round(glm::dvec2(camera_.target.x, camera_.target.z) * perMetre - half);
    setCamera(topDownCamera((corner + half) / perMetre, 2 * half.y / perMetre));
}

glm::dvec2 Viewport::defaultSpawnPoint() const {
    const Rectangle extent = workspace_.live.scene().ground->extent();
    const glm::dvec2 margin = 0.15F * extent.size();
    const QPointF position(width() * 0.5, height() * 0.8);
    return isOverGround(position) ? groundPositionAt(position)
                                  : glm::clamp(groundPositionAt(position), glm::dvec2(extent.min) + margin,
                                               glm::dvec2(extent.max) - margin);
}

glm::dvec2 Viewport::groundPositionAt(QPointF position) const {
    const Rectangle extent = workspace_.live.scene().ground->extent();
    const std::optional<glm::vec3> ground = pointerAt(position).groundHit;
    return glm::clamp(xz(ground.value_or(camera_.target)), extent.min, extent.max);
}

bool Viewport::isOverGround(QPointF position) const {
    const std::optional<glm::vec3> hit = pointerAt(position).groundHit;
    return hit && workspace_.live.scene().ground->extent().contains(xz(*hit));
}

void Viewport::onProjectOpened() {
    resetGesture();
    const Project& project = *workspace_.document.project();
    setCamera(project.camera.value_or(project.room ? frameRoom(*project.room, 1) : Camera()));
    framingPending_ = !project.camera;
    singlePlantBounds_ = {};
}

void Viewport::onSceneChanged() {
    // Frame the vegetation rather than the terrain, which may be far larger.
    if (const LiveScene& live = workspace_.live;
        framingPending_ && isVisible() && (live.isUpToDate() || !live.scene().plants.empty())) {
        frameBounds(live.scene().bounds());
        framingPending_ = !live.isUpToDate();
    }
    if (plantFramingPending_ && workspace_.live.isUpToDate())
        frameActivePlant();
    reframeSinglePlant();
    syncShotCamera();
    update();
}

// Reframes when the plant's size changes a lot, as with a preset, or pasted rules of another scale.
void Viewport::reframeSinglePlant() {
    const Scene& scene = workspace_.live.scene();
    // A view that the user has chosen is disturbed less readily, and not when the axiom is retyped from nothing.
    const bool isAutomatic = camera_ == lastFramedCamera_;
    const bool isEmpty = scene.plants.size() == 1 && scene.plants[0].adultBounds.radius() == 0;
    if (!workspace_.live.isUpToDate() || (isEmpty && isAutomatic))
        return;
    const Bounds before =
        std::exchange(singlePlantBounds_, scene.plants.size() == 1 ? scene.plants[0].adultBounds : Bounds());
    if (before.radius() == 0 || singlePlantBounds_.radius() == 0 || gesture_ || workspace_.document.inTransaction())
        return;
    // A plant that gets taller and narrower leaves the view with much the same radius.
    const float sizeRatio =
        std::max({singlePlantBounds_.radius() / before.radius(), before.radius() / singlePlantBounds_.radius(),
                  singlePlantBounds_.max.y / std::max(before.max.y, before.radius())});
    const bool wasFramed =
        view().isInFrustum(before) && glm::distance(glm::vec3(camera_.eye), before.centre()) < 8 * before.radius();
    const float maxSizeRatio = isAutomatic ? 1.8F : 4;
    if (wasFramed && sizeRatio > maxSizeRatio)
        frameBounds(singlePlantBounds_);
}

// The user may move the camera freely until the shot's camera at the playhead changes.
void Viewport::syncShotCamera() {
    const Project& project = *workspace_.document.project();
    const bool framed = workspace_.toolbox.view().shotOverlay;
    shotOverlay_->setVisible(framed);
    if (!framed) {
        shotKeyframe_.reset();
        return workspace_.live.setKeyedSeason({});
    }
    shotOverlay_->setImageSize(imageSizeOf(project));
    const double aspect = View{.size = imageSizeOf(project)}.aspect();
    const Camera defaultCamera = project.camera ? *project.camera
                                 : project.room ? frameRoom(*project.room, aspect)
                                                : frameCamera(workspace_.live.scene().bounds(), aspect);
    const ShotKeyframe key = shotAt(project, workspace_.playhead.time(), workspace_.playhead.duration(), defaultCamera);
    if (!shotKeyframe_ || shotKeyframe_->camera() != key.camera())
        setCamera(key.camera());
    shotKeyframe_ = key;
    workspace_.live.setKeyedSeason(key.season == project.season.time ? std::nullopt : std::optional(key.season));
}

PointerState Viewport::pointerAt(QPointF position, float pressure) const {
    return makePointer(*workspace_.live.scene().ground, view(), position, pressure);
}

Frame Viewport::buildFrame(double windOffset) const {
    const bool navigating = gesture_ && !workspace_.document.inTransaction();
    const std::optional<glm::vec3> brush = hover_ && !navigating ? pointerAt(*hover_).groundHit : std::nullopt;
    std::vector<OverlayLine> lines = buildOverlays(workspace_, view(), brush, inverted_, windOffset);
    if (gesture_)
        std::ranges::move(gesture_->overlayLines(), std::back_inserter(lines));
    else
        std::ranges::copy(hoverLines_, std::back_inserter(lines));

    shotScene_ = shotKeyframe_ ? workspace_.live.scene() : Scene();
    if (shotKeyframe_)
        shotScene_.applyKeyframe(*shotKeyframe_);
    const Scene& scene = shotKeyframe_ ? shotScene_ : workspace_.live.scene();
    const ViewOptions& options = workspace_.toolbox.view();
    const std::array qualities{Quality::interactive(), Quality::medium(), Quality::viewport()};
    const DisplayOptions display{
        .style = options.style,
        .grid = options.grid,
        .scaleFigure = options.scaleFigure ? std::optional(scene.scaleFigurePosition(camera_.target)) : std::nullopt,
        .collectStats = options.stats,
        .siteOverlay = activeTool(workspace_.toolbox).overlay == ToolOverlay::SiteMaps,
        .referencePicture = true,
        .mask = options.maskOverlay && !inRoom() ? workspace_.document.activeLayer() : std::nullopt};
    return {scene,
            view(),
            qualities[static_cast<std::size_t>(options.quality)],
            lines,
            workspace_.branches.highlight() ? workspace_.branches.highlight() : workspace_.inspector.highlight(),
            display};
}

void Viewport::updateHover() {
    const Tool& tool = activeTool(workspace_.toolbox);
    hoverLines_.clear();
    if (!gesture_ && hover_ && tool.hover && !inRoom())
        hoverLines_ = tool.hover(workspace_, pointerAt(*hover_));
    else if (!gesture_)
        workspace_.branches.clearHighlight();
    update();
}

void Viewport::finishGesture() {
    if (gesture_)
        gesture_->finish();
    // Until the pointer moves, or the highlight would hide the result.
    if (activeTool(workspace_.toolbox).picksBranches)
        hover_.reset();
    resetGesture();
}

void Viewport::resetGesture() {
    movementKeys_.stop();
    gesture_.reset();
    hoverLines_.clear();
    workspace_.branches.clearHighlight();
    update();
}

bool Viewport::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonDblClick:
        if (gesture_) {
            finishGesture();
            return true;
        }
        [[fallthrough]];
    case QEvent::MouseButtonPress:
    case QEvent::TabletPress: onPointerPress(*static_cast<QSinglePointEvent*>(event), pressureOf(*event)); break;
    case QEvent::MouseMove:
    case QEvent::TabletMove: onPointerMove(*static_cast<QSinglePointEvent*>(event), pressureOf(*event)); break;
    case QEvent::MouseButtonRelease:
    case QEvent::TabletRelease: onPointerRelease(*static_cast<QSinglePointEvent*>(event)); break;
    case QEvent::ShortcutOverride:
        if (!isMovementKey(*static_cast<QKeyEvent*>(event)))
            return RenderWidget::event(event);
        break;
    // Cancel, because the release event would go to another window and the gesture would never end.
    case QEvent::WindowBlocked:
    case QEvent::FocusOut: resetGesture(); return RenderWidget::event(event);
    case QEvent::Resize: shotOverlay_->resize(size()); return RenderWidget::event(event);
    case QEvent::Leave:
        QCoreApplication::setAttribute(Qt::AA_CompressHighFrequencyEvents);
        hover_.reset();
        updateHover();
        return RenderWidget::event(event);
    default: return RenderWidget::event(event);
    }
    // Qt resends an unaccepted tablet event as a mouse event.
    event->accept();
    return true;
}

void Viewport::onPointerPress(const QSinglePointEvent& event, float pressure) {
    setFocus();
    if (!gesture_) {
        framingPending_ = plantFramingPending_ = false;
        button_ = event.button();
        const PointerState pointer = pointerAt(event.position());

        gesture_ = beginNavigation(camera_, pointer, button_, event.modifiers(), inRoom());
        if (!gesture_ && button_ == Qt::LeftButton)
            gesture_ = beginToolGesture(
                {workspace_, pointer, isShiftOrEraser(event), event.modifiers().testFlag(Qt::ControlModifier)});
    }
    onPointerMove(event, pressure);
}

void Viewport::onPointerMove(const QSinglePointEvent& event, float pressure) {
    // Qt drops the moves that queue up during a slow frame, which would cut the corners of a stroke. So a brush takes
    // them all, except the surplus of a mouse that reports faster than any display.
    const bool paints = activeTool(workspace_.toolbox).hasBrushRing;
    QCoreApplication::setAttribute(Qt::AA_CompressHighFrequencyEvents, !paints);
    if (paints && event.isUpdateEvent() && hover_ && event.timestamp() - hoverTime_ < 8 &&
        (event.position() - *hover_).manhattanLength() < 4)
        return;
    hoverTime_ = event.timestamp();
    hover_ = event.position();
    inverted_ = isShiftOrEraser(event);
    if (gesture_)
        gesture_->update(pointerAt(event.position(), pressure));
    updateHover();
}

void Viewport::onPointerRelease(const QSinglePointEvent& event) {
    if (gesture_ && event.button() == button_ && gesture_->release())
        finishGesture();
}

void Viewport::wheelEvent(QWheelEvent* event) {
    Camera zoomed = camera_;
    zoomToward(zoomed, zoomPivot(pointerAt(event->position())), std::pow(0.85, event->angleDelta().y() / 120.0));
    setCamera(zoomed);
}

bool Viewport::isMovementKey(const QKeyEvent& event) const {
    const bool walking =
        activeTool(workspace_.toolbox).usesMovementKeys && !event.modifiers().testFlag(Qt::ControlModifier);
    return (isFlying() || walking) && MovementKeys::isMovementKey(event.key());
}

void Viewport::applyMovement(glm::dvec3 direction, double seconds) {
    const double boost = QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? 3 : 1;
    if (activeTool(workspace_.toolbox).usesMovementKeys && !isFlying()) {
        const glm::dvec2 right = xz(cameraAxes(camera_)[0]);
        const glm::vec3 moved = workspace_.walk((right * direction.x + glm::dvec2(right.y, -right.x) * direction.z),
                                                boost * seconds, defaultSpawnPoint());
        // The camera follows the trampler, except in a 2D room, which is fully visible.
        camera_.eye += inRoom() ? glm::vec3(0) : moved;
        camera_.target += inRoom() ? glm::vec3(0) : moved;
    } else {
        // Fly speed is proportional to the target distance, so that it suits any scale.
        fly(camera_, direction * (0.5 * glm::distance(camera_.eye, camera_.target) * boost * seconds));
    }
    update();
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    inverted_ = inverted_ || event->key() == Qt::Key_Shift;
    if (event->key() == Qt::Key_Escape && gesture_) {
        resetGesture();
    } else if (event->key() == Qt::Key_Escape) {
        workspace_.inspector.clearHighlight();
        workspace_.live.walkController().unpossess();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        finishGesture();
    } else if (isMovementKey(*event)) {
        movementKeys_.press(event->key());
    } else {
        event->ignore();
    }
    update();
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
    inverted_ = inverted_ && event->key() != Qt::Key_Shift;
    if (!event->isAutoRepeat())
        movementKeys_.release(event->key());
    update();
}

} // namespace sward::ui
