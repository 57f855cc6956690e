#include "ui/panes/viewport/compare_view.h"

#include "core/edit/camera_navigation.h"
#include "ui/state/workspace.h"
#include "ui/util/qt_text.h"
#include "ui/util/theme.h"

#include <QMouseEvent>

namespace sward::ui {

CompareView::CompareView(Workspace& workspace)
    : workspace_(workspace), project_(std::make_shared<const Project>()),
      scene_(composeScene(project_, Ground::create(*project_), *growth_, {})) {
    setObjectName("comparison");
    setMinimumSize(240, 160);
    setFocusPolicy(Qt::ClickFocus);
    releaseWhenHidden();
    // Queued, because it may extend the scene timeline, which changes the scene again.
    connect(&workspace.live, &LiveScene::changed, this, &CompareView::requestGrowth, Qt::QueuedConnection);
}

Frame CompareView::buildFrame(double /*windOffset*/) const {
    return {
        .scene = scene_, .view = view(), .quality = Quality::viewport(), .display = {workspace_.toolbox.view().style}};
}

void CompareView::requestGrowth() {
    const Document& document = workspace_.document;
    if (!worker_ || !document.activeSpecies())
        return;
    const VariantMeshes* meshes = workspace_.live.activeMeshes();
    // Spacing only increases, so that the plants do not move when the active path changes.
    spacing_ = std::max(spacing_, meshes ? 1.3 * meshes->adult().bounds.radius() : 0.01);
    PathComparison wanted(*document.project(), document.activePlant(), spacing_);
    if (wanted.project != *project_) {
        project_ = std::make_shared<const Project>(wanted.project);
        comparison_ = std::move(wanted);
        rebuildButtons();
    }
    PreviewBudget budget = workspace_.live.budget();
    for (const Plant& plant : project_->plants)
        budget.copyRaise(plant.species, document.activeSpecies()->id);
    worker_->request(project_, workspace_.playhead.time(), budget);
    rebuildScene();
}

void CompareView::rebuildScene() {
    scene_ = composeScene(project_, Ground::create(*project_, scene_.ground), *growth_, {workspace_.playhead.time()});
    if (!userNavigated_ && !scene_.plants.empty()) {
        Bounds bounds = scene_.bounds();
        bounds.min.y -= 0.12F * bounds.max.y;
        camera_ = frameCamera(bounds, view().aspect(), camera_);
    }
    workspace_.live.setMinDuration(worker_ ? growth_->duration(*project_) : 0);
    layoutButtons();
    update();
}

void CompareView::rebuildButtons() {
    for (QPushButton* old : std::exchange(buttons_, {})) {
        old->hide();
        old->deleteLater();
    }
    for (const std::vector<int>& path : comparison_->paths) {
        const QString title = toQt(comparison_->titles[buttons_.size()]);
        QPushButton* button = buttons_.emplace_back(new QPushButton(
            escapeMnemonics(fontMetrics().elidedText(
                title, Qt::ElideRight, std::max(width() / static_cast<int>(comparison_->paths.size()) - 40, 170))),
            this));
        button->setObjectName(QString("way%1").arg(buttons_.size()));
        button->setToolTip(asRichText(title + "\nClick to make this the active variation."));
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QPushButton::clicked, this, [this, path] {
            workspace_.editStages("Set active variation", [&](StageGraph& graph) { graph.setActivePath(path); });
        });
        button->show();
    }
}

void CompareView::layoutButtons() {
    const StageGraph graph = workspace_.stages();
    for (std::size_t index = 0; index < buttons_.size(); ++index) {
        QPushButton& button = *buttons_[index];
        const bool isActive = !graph.empty() && graph.paths(1)[0] == comparison_->paths[index];
        if (const QString style = isActive ? "border: 1px solid " + theme::accent.name() : "";
            style != button.styleSheet())
            button.setStyleSheet(style);
        const float x = view().pixelOf(scene_.ground->pointAt(project_->plants[index].position)).x /
                        static_cast<float>(devicePixelRatioF());
        const int left = qRound(std::clamp(x, 0.0F, 1e4F)) - button.width() / 2;
        button.move(std::max(std::min(left, width() - button.width() - 4), 4), height() - button.height() - 10);
    }
}

bool CompareView::event(QEvent* event) {
    const auto* mouse = dynamic_cast<QSinglePointEvent*>(event);
    switch (event->type()) {
    case QEvent::Show:
        spacing_ = 0;
        userNavigated_ = false;
        worker_ = std::make_unique<QueuedGrowthWorker>([this](std::shared_ptr<const GrowthSnapshot> growth) {
            growth_ = std::move(growth);
            rebuildScene();
        });
        requestGrowth();
        break;
    case QEvent::Hide:
        worker_.reset();
        growth_ = std::make_shared<const GrowthSnapshot>();
        rebuildScene();
        break;
    case QEvent::Resize: rebuildScene(); break;
    case QEvent::MouseButtonPress:
        // This view has no tools, so every button orbits.
        gesture_ = beginNavigation(camera_, pointerAt(mouse->position()), Qt::MiddleButton,
                                   mouse->modifiers() & Qt::ShiftModifier, false);
        return userNavigated_ = true;
    case QEvent::MouseMove:
        if (gesture_)
            gesture_->update(pointerAt(mouse->position()));
        rebuildScene();
        return true;
    case QEvent::MouseButtonRelease:
        if (gesture_)
            std::exchange(gesture_, nullptr)->finish();
        return true;
    case QEvent::Wheel:
        userNavigated_ = true;
        zoomToward(camera_, zoomPivot(pointerAt(mouse->position())),
                   std::pow(0.85, static_cast<QWheelEvent*>(event)->angleDelta().y() / 120.0));
        rebuildScene();
        return true;
    default: break;
    }
    return RenderWidget::event(event);
}

} // namespace sward::ui
