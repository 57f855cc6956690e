#include "render/background_renderer.h"

#include "core/base/parallel.h"
#include "render/gl/headless_context.h"

namespace sward {

BackgroundRenderer::~BackgroundRenderer() {
    cancel();
    const std::scoped_lock lock(mutex_);
    shuttingDown_ = true;
    wakeUp_.notify_one();
}

void BackgroundRenderer::start(const Frame& frame, Callback onPicture) {
    cancel();
    cancellation_ = {};
    const std::scoped_lock lock(mutex_);
    next_ = Job{frame.scene, frame.settings(), std::move(onPicture), cancellation_.get_token()};
    wakeUp_.notify_one();
}

void BackgroundRenderer::cancel() {
    cancellation_.request_stop();
    const std::scoped_lock lock(mutex_);
    next_.reset();
}

std::optional<BackgroundRenderer::Job> BackgroundRenderer::waitForJob() {
    std::unique_lock lock(mutex_);
    wakeUp_.wait(lock, [this] { return next_ || shuttingDown_; });
    return std::exchange(next_, std::nullopt);
}

void BackgroundRenderer::work() {
    std::shared_ptr<void> context;
    std::unique_ptr<Renderer> renderer;
    while (const std::optional<Job> job = waitForJob()) {
        const Result<> done = catchErrors([&] {
            if (!context)
                context = orThrow(gl::openHeadlessContext());
            if (!renderer)
                renderer = orThrow(Renderer::create());
            renderer->setPassCallback(
                [cancelled = job->stop](std::string_view /*pass*/) { throwIfStopped(cancelled); });
            const auto publish = [&](Image image) { job->onPicture(Picture{std::move(image), renderer->stats()}); };
            const auto& [view, quality, highlight, display] = job->settings;
            publish(orThrow(renderer->renderToImage({job->scene, view, quality, {}, highlight, display}, publish)));
        });
        if (!done && !job->stop.stop_requested())
            job->onPicture(failure(done.error().message));
    }
}

} // namespace sward
