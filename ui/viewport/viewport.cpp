#include "ui/viewport/viewport.h"

#include "core/edit/navigation.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>

namespace sward::ui {
namespace {

glm::vec4 withOpacity(const QColor& colour, float opacity) {
    return {colour.redF(), colour.greenF(), colour.blueF(), opacity};
}

Bounds selectedBounds(const Scene& scene, const Document& document) {
    const Selection selection = document.selection();
    const auto index = static_cast<std::size_t>(selection.number);
    if (selection.kind == Selection::Layer)
        return scene.boundsOf(scene.project->grass[index]);
    if (selection.kind < Selection::Layer)
        return scene.ground->bounds();
    Bounds bounds;
    for (const PlacedPlant& plant : scene.plants)
        if (selection.kind == Selection::Plant
                ? plant.index == index
                : scene.project->plants[plant.index].species == document.activePlant().species)
            bounds.add(plant.adult);
    return bounds;
}

} // namespace

Viewport::Viewport(Workspace& workspace) : workspace_(workspace), flight_(camera_, [this] { update(); }) {
    setObjectName("viewport");
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(240, 160);
    connect(&workspace.document, &Document::opened, this, &Viewport::startProject);
    connect(&workspace.live, &LiveScene::changed, this, &Viewport::followScene);
    connect(&workspace.toolbox, &Toolbox::changed, this, [this] { update(); });
    connect(&workspace.study, &RuleStudy::spotlightChanged, this, [this] { update(); });
    connect(
        this, &Canvas::ready, this,
        [this] { workspace_.live.drawInSoftware(renderer() && renderer()->drawsInSoftware()); }, Qt::QueuedConnection);
}

View Viewport::view() const {
    const QSize pixels = size() * devicePixelRatioF();
    return {camera_, {pixels.width(), pixels.height()}};
}

void Viewport::setCamera(const Camera& camera) {
    camera_ = camera;
    awaitsFraming_ = false;
    update();
}

void Viewport::frameSelection() {
    setCamera(framing(selectedBounds(workspace_.live.scene(), workspace_.document), view().aspect(), camera_));
}

void Viewport::framePlant() {
    const Scene& scene = workspace_.live.scene();
    for (const PlacedPlant& plant : scene.plants)
        if (scene.project->plants[plant.index] == workspace_.document.activePlant())
            return setCamera(framing(plant.adult, view().aspect(), camera_));
}

void Viewport::frameEverything() {
    setCamera(framing(workspace_.live.scene().bounds(), view().aspect(), camera_));
}

glm::dvec2 Viewport::groundInView() const {
    const Rectangle& extent = workspace_.live.scene().ground->extent();
    const std::optional<glm::vec3> ground = pointerAt({width() * 0.5, height() * 0.8}).ground;
    return glm::clamp(onGround(ground.value_or(camera_.target)), extent.min, extent.max);
}

void Viewport::startProject() {
    dropGesture();
    const std::optional<Camera>& own = workspace_.document.project()->camera;
    setCamera(own.value_or(Camera()));
    awaitsFraming_ = !own;
}

void Viewport::followScene() {
    if (awaitsFraming_ && isVisible() && workspace_.live.upToDate())
        frameEverything();
    update();
}

Pointer Viewport::pointerAt(QPointF position) const {
    const glm::vec2 pixel = glm::dvec2(position.x(), position.y()) * devicePixelRatioF();
    return {view(), pixel, workspace_.live.scene().ground->cast(view().rayThrough(pixel))};
}

Frame Viewport::frame() const {
    return {workspace_.live.scene(), view(), {}, rings(), workspace_.study.spotlight()};
}

std::vector<Ring> Viewport::rings() const {
    std::vector<Ring> rings;
    const Selection selection = workspace_.document.selection();
    for (const PlacedPlant& plant : workspace_.live.scene().plants)
        if (selection == Selection{Selection::Plant, static_cast<int>(plant.index)})
            rings.push_back(
                {onGround(plant.transform[3]), plant.adult.radius() * 0.25F, withOpacity(theme::warning, 1)});

    const Toolbox& toolbox = workspace_.toolbox;
    const bool navigating = gesture_ && !workspace_.document.drafting();
    const std::optional<glm::vec3> ground = hover_ ? pointerAt(*hover_).ground : std::nullopt;
    if (ground && toolbox.tool() != Tool::Move && !navigating) {
        const QColor colour = toolbox.tool() == Tool::Erase || shiftHeld_ ? theme::error : Qt::white;
        const auto radius = static_cast<float>(toolbox.brush().radius);
        rings.push_back({onGround(*ground), radius, withOpacity(colour, 0.95F)});
        rings.push_back(
            {onGround(*ground), radius * static_cast<float>(1 - toolbox.brush().softness), withOpacity(colour, 0.4F)});
    }
    return rings;
}

void Viewport::dropGesture() {
    flight_.stop();
    gesture_.reset();
    update();
}

bool Viewport::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && flying() &&
        Flight::steersWith(static_cast<QKeyEvent*>(event)->key())) {
        event->accept();
        return true;
    }
    // The release would go to the dialog that took the window's place, and the gesture would never end.
    if (event->type() == QEvent::WindowBlocked || event->type() == QEvent::FocusOut)
        dropGesture();
    if (event->type() == QEvent::Leave) {
        hover_.reset();
        update();
    }
    return Canvas::event(event);
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    if (gesture_)
        return;
    awaitsFraming_ = false;
    button_ = event->button();
    const Pointer pointer = pointerAt(event->position());
    gesture_ = beginNavigation(camera_, pointer, button_, event->modifiers());
    if (!gesture_ && button_ == Qt::LeftButton)
        gesture_ = beginToolGesture(workspace_, pointer, event->modifiers());
    mouseMoveEvent(event);
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    hover_ = event->position();
    shiftHeld_ = event->modifiers().testFlag(Qt::ShiftModifier);
    if (gesture_)
        gesture_->update(pointerAt(event->position()));
    update();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    if (!gesture_ || event->button() != button_)
        return;
    gesture_->finish();
    dropGesture();
}

void Viewport::wheelEvent(QWheelEvent* event) {
    Camera zoomed = camera_;
    zoomToward(zoomed, zoomPivot(pointerAt(event->position())), std::pow(0.85, event->angleDelta().y() / 120.0));
    setCamera(zoomed);
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    shiftHeld_ = shiftHeld_ || event->key() == Qt::Key_Shift;
    if (event->key() == Qt::Key_Escape && gesture_)
        dropGesture();
    else if (event->key() == Qt::Key_Escape)
        workspace_.study.putOutLights();
    else if (flying() && Flight::steersWith(event->key()))
        flight_.press(event->key());
    else
        event->ignore();
    update();
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
    shiftHeld_ = shiftHeld_ && event->key() != Qt::Key_Shift;
    if (!event->isAutoRepeat())
        flight_.release(event->key());
    update();
}

} // namespace sward::ui
