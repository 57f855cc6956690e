#include "ui/panes/viewport/render_widget.h"

#include "ui/util/failure_notifier.h"
#include "ui/util/qt_text.h"

#include <QOpenGLContext>
#include <QWindow>
#include <utility>

namespace sward::ui {
namespace {

// The jittered frames that a still view is refined with.
constexpr int gpuFrames = 24;
constexpr int softwareFrames = 3;

} // namespace

RenderWidget::RenderWidget() {
    windClock_.start();
    refineTimer_.setSingleShot(true);
    refineTimer_.setTimerType(Qt::PreciseTimer);
    refineTimer_.setInterval(250);
    refineTimer_.callOnTimeout(this, [this] { arePlantsGrowing() ? refineTimer_.start() : update(); });
    connect(this, &QOpenGLWidget::frameSwapped, this, [this] {
        if (frameTimer_.isValid())
            dynamicResolution_.addFrameTime(static_cast<double>(frameTimer_.nsecsElapsed()) / 1e9);
        frameTimer_.invalidate();
        if (std::exchange(awaitsWindow_, false))
            update();
        // Throttle with a timer, since not every driver waits for vsync.
        if (windWhilePaused() || (renderer_ && renderer_->canRefine()))
            QTimer::singleShot(6, Qt::PreciseTimer, this, [this] { update(); });
    });
}

RenderWidget::~RenderWidget() {
    background_.reset();
    releaseRenderer();
}

void RenderWidget::setWindWhilePaused(bool enabled) {
    windWhilePaused_ = enabled;
    Q_EMIT windWhilePausedChanged(enabled);
    update();
}

View RenderWidget::makeView(const Camera& camera) const {
    const QSize pixels = size() * devicePixelRatioF();
    return {camera, {pixels.width(), pixels.height()}};
}

PointerState RenderWidget::makePointer(const Ground& ground, const View& view, QPointF position, float pressure) const {
    const glm::vec2 pixel = glm::dvec2(position.x(), position.y()) * devicePixelRatioF();
    return {view, pixel, ground.raycast(view.rayThrough(pixel)), pressure, static_cast<float>(devicePixelRatioF())};
}

void RenderWidget::releaseWhenHidden() {
    idleTimer_ = new QTimer(this);
    idleTimer_->setObjectName("idleTimer");
    idleTimer_->setSingleShot(true);
    // Switching back at once should not wait for shaders and uploads.
    idleTimer_->setInterval(10'000);
    idleTimer_->callOnTimeout(this, [this] {
        if (isVisible() || !renderer_)
            return;
        background_.reset();
        refined_.reset();
        releaseRenderer();
        isReleased_ = true;
    });
}

void RenderWidget::hideEvent(QHideEvent* event) {
    QOpenGLWidget::hideEvent(event);
    if (idleTimer_)
        idleTimer_->start();
}

void RenderWidget::createRenderer() {
    isReleased_ = false;
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &RenderWidget::releaseRenderer);
    if (Result<std::unique_ptr<Renderer>> created = Renderer::create())
        renderer_ = std::move(*created);
    else
        Q_EMIT failed(capitalised(created.error().message));
}

void RenderWidget::initializeGL() {
    createRenderer();
    awaitsWindow_ = !window()->windowHandle() || !window()->windowHandle()->isExposed();
    Q_EMIT ready();
}

void RenderWidget::releaseRenderer() {
    if (!renderer_)
        return;
    context()->disconnect(this);
    makeCurrent();
    renderer_.reset();
    lastScene_ = {};
    doneCurrent();
}

// Qt does not call `paintGL` if it notices the loss first.
void RenderWidget::paintEvent(QPaintEvent* event) {
    QOpenGLWidget::paintEvent(event);
    if (context() && !context()->isValid())
        Q_EMIT FailureNotifier::instance().contextLost();
}

void RenderWidget::paintGL() {
    if (isReleased_ && isVisible())
        createRenderer();
    // The first frame can take seconds without a GPU, and must not keep the window from appearing.
    if (!renderer_ || awaitsWindow_)
        return;
    const Result<> painted = renderFrame();
    if (Renderer::hasLostContext())
        return Q_EMIT FailureNotifier::instance().contextLost();
    const std::string error = painted ? "" : painted.error().message;
    if (std::exchange(lastError_, error) != error && !painted)
        Q_EMIT failed("The viewport could not be drawn: " + toQt(error));
}

Result<> RenderWidget::renderFrame() {
    const double windOffset = windWhilePaused() ? static_cast<double>(windClock_.elapsed()) / 1000 : 0;
    const Frame requested = buildFrame(windOffset);
    Scene scene = requested.scene;
    scene.windTimeOffset = windOffset;

    const bool changed = !scene.rendersSameAs(lastScene_) || requested.settings() != lastSettings_;
    if (changed) {
        lastScene_ = std::move(scene);
        lastSettings_ = requested.settings();
    }
    Frame frame{lastScene_,          requested.view,   requested.quality, requested.overlayLines,
                requested.highlight, requested.display};
    if (frame.hasLensEffects())
        frame.quality.jitteredFrames = renderer_->isSoftware() ? softwareFrames : gpuFrames;
    if (changed)
        return drawChanged(frame);
    if (awaitsRefining_ && !refineTimer_.isActive())
        refineInBackground(frame);
    if (!refined_ && !renderer_->canRefine())
        return renderer_->redrawOverlay(frame, defaultFramebufferObject());
    ++refinement_;
    return refined_ ? renderer_->show(*std::exchange(refined_, std::nullopt), frame, defaultFramebufferObject())
                    : renderer_->refine(frame, defaultFramebufferObject());
}

Result<> RenderWidget::drawChanged(const Frame& frame) {
    ++viewNumber_;
    refined_.reset();
    if (background_)
        background_->cancel();
    Q_EMIT refiningChanged(false);
    // A software renderer shows a preview until the view rests.
    awaitsRefining_ = renderer_->isSoftware() && !frame.scene.project->room;
    refinement_ = awaitsRefining_ ? 0 : 1;
    Frame shown = frame;
    if (awaitsRefining_) {
        shown.quality = dynamicResolution_.quality();
        frameTimer_.start();
    }
    Result<> drawn = renderer_->draw(shown, defaultFramebufferObject());
    if (!drawn)
        lastScene_ = {};
    else if (frame.display.collectStats)
        Q_EMIT frameStatsReady(renderer_->stats());
    if (drawn && awaitsRefining_)
        refineTimer_.start();
    return drawn;
}

void RenderWidget::refineInBackground(const Frame& frame) {
    awaitsRefining_ = false;
    Q_EMIT refiningChanged(true);
    const auto receive = [this, number = viewNumber_,
                          hasStats = frame.display.collectStats](const Result<BackgroundRenderer::Picture>& picture) {
        if (number != viewNumber_)
            return;
        Q_EMIT refiningChanged(false);
        if (!picture)
            return Q_EMIT failed("The viewport could not be refined: " + toQt(picture.error().message));
        refined_ = picture->image;
        if (hasStats)
            Q_EMIT frameStatsReady(picture->stats);
        update();
    };
    (background_ ? *background_ : background_.emplace())
        .start(frame, [this, receive](Result<BackgroundRenderer::Picture> picture) {
            QMetaObject::invokeMethod(
                this, [receive, own = std::move(picture)] { receive(own); }, Qt::QueuedConnection);
        });
}

} // namespace sward::ui
