#include "render/background_renderer.h"

#include "render/gl/headless_context.h"

#include <future>

namespace sward {

BackgroundRenderer::BackgroundRenderer()
    : worker_([this](const Diagnostic& cause) { onPicture_(failure(cause.message)); }) {}

// OpenGL objects must be deleted on the thread where their context is current.
BackgroundRenderer::~BackgroundRenderer() {
    cancel();
    const auto released = std::make_shared<std::promise<void>>();
    const std::future<void> isReleased = released->get_future();
    worker_.submit([this, released](const std::stop_token& /*stop*/) {
        renderer_.reset();
        context_.reset();
        released->set_value();
    });
    isReleased.wait();
}

void BackgroundRenderer::start(const Frame& frame, Callback onPicture) {
    cancel();
    worker_.submit([this, scene = frame.scene, settings = frame.settings(),
                    onPicture = std::move(onPicture)](const std::stop_token& stop) {
        onPicture_ = onPicture;
        render(scene, settings, stop);
    });
}

void BackgroundRenderer::render(const Scene& scene, const Frame::Settings& settings, const std::stop_token& stop) {
    if (!context_)
        context_ = orThrow(gl::openHeadlessContext());
    if (!renderer_)
        renderer_ = orThrow(Renderer::create());
    renderer_->setPassCallback([stop](std::string_view /*pass*/) { throwIfStopped(stop); });
    const auto publish = [this](Image image) { onPicture_(Picture{std::move(image), renderer_->stats()}); };
    const auto& [view, quality, highlight, display] = settings;
    publish(orThrow(renderer_->renderToImage({scene, view, quality, {}, highlight, display}, publish)));
}

} // namespace sward
