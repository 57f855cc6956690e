#include "ui/panes/viewport/play_view.h"

#include "core/edit/camera_navigation.h"
#include "ui/state/workspace.h"

#include <QApplication>
#include <QMouseEvent>

namespace sward::ui {

PlayView::PlayView(Workspace& workspace) : workspace_(workspace) {
    setObjectName("playView");
    setMinimumSize(240, 160);
    setFocusPolicy(Qt::ClickFocus);
    setCursor(Qt::CrossCursor);
    releaseWhenHidden();
    connect(&workspace.playSession, &PlaySession::changed, this, &PlayView::rebuildScene);
    rebuildScene();
}

Frame PlayView::buildFrame(double /*windOffset*/) const {
    return {
        .scene = scene_, .view = view(), .quality = Quality::viewport(), .display = {workspace_.toolbox.view().style}};
}

void PlayView::rebuildScene() {
    const Project& source = *workspace_.document.project();
    if (!scene_.project || scene_.project->wind != source.wind || scene_.project->sky != source.sky ||
        scene_.project->post != source.post) {
        scene_.project = std::make_shared<const Project>(
            Project{.terrain = studioTerrain(), .wind = source.wind, .sky = source.sky, .post = source.post});
        scene_.ground = Ground::create(*scene_.project, scene_.ground);
    }
    scene_.plants.clear();
    const runtime::LivePlant* plant = workspace_.playSession.plant();
    const VariantMeshes* planned = workspace_.live.activeMeshes();
    Bounds bounds = planned ? planned->adult().bounds : Bounds();
    if (plant && plant->lastView().mesh) {
        const runtime::MeshStream::View& shown = plant->lastView();
        // A game's plant may outgrow the timeline's.
        if (shown.mesh->bounds.radius() > 1.3F * bounds.radius())
            bounds = shown.mesh->bounds;
        scene_.time = plant->life().time();
        scene_.plants.push_back({{shown.mesh->plantMesh, shown.fraction}, glm::mat4(1), bounds});
    }
    if (!userNavigated_ && bounds.radius() > 0)
        camera_ = frameCamera(bounds, view().aspect(), camera_);
    update();
}

bool PlayView::event(QEvent* event) {
    const auto* mouse = dynamic_cast<QSinglePointEvent*>(event);
    switch (event->type()) {
    case QEvent::Show: userNavigated_ = false; [[fallthrough]];
    case QEvent::Resize: rebuildScene(); break;
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonPress:
        pressedAt_ = mouse->position();
        gesture_ = beginNavigation(camera_, pointerAt(mouse->position()), Qt::MiddleButton,
                                   mouse->modifiers() & Qt::ShiftModifier, false);
        return true;
    case QEvent::MouseMove:
        if (pressedAt_ && (mouse->position() - *pressedAt_).manhattanLength() >= QApplication::startDragDistance())
            pressedAt_.reset();
        if (gesture_ && !pressedAt_) {
            userNavigated_ = true;
            gesture_->update(pointerAt(mouse->position()));
            update();
        }
        return true;
    case QEvent::MouseButtonRelease:
        gesture_.reset();
        if (std::exchange(pressedAt_, std::nullopt) && mouse->button() == Qt::LeftButton) {
            const double metresPerPixel = glm::distance(camera_.eye, camera_.target) / view().focalLength();
            Q_EMIT clicked(view().rayThrough(pointerAt(mouse->position()).pixel),
                           static_cast<float>(4 * devicePixelRatioF() * metresPerPixel));
        }
        return true;
    case QEvent::Wheel:
        userNavigated_ = true;
        zoomToward(camera_, camera_.target, std::pow(0.85, static_cast<QWheelEvent*>(event)->angleDelta().y() / 120.0));
        update();
        return true;
    default: break;
    }
    return RenderWidget::event(event);
}

} // namespace sward::ui
