#pragma once

#include "core/system/worker.h"
#include "render/renderer.h"

namespace sward {

/// Renders frames on its own thread and context, for a window whose renderer is too slow to wait for.
class BackgroundRenderer {
public:
    struct Picture {
        Image image;
        FrameStats stats;
    };

    /// Called on the renderer's thread, after each jittered frame.
    using Callback = std::function<void(Result<Picture>)>;

    BackgroundRenderer();
    ~BackgroundRenderer();
    BackgroundRenderer(const BackgroundRenderer&) = delete;
    BackgroundRenderer& operator=(const BackgroundRenderer&) = delete;

    /// Copies the frame, without its overlay lines, and cancels the one before.
    void start(const Frame& frame, Callback onPicture);
    /// Returns at once. The frame stops at the end of a pass, and a picture may still be on its way.
    void cancel() { worker_.cancel(); }

private:
    void render(const Scene& scene, const Frame::Settings& settings, const std::stop_token& stop);

    // Only the worker's thread uses these three.
    std::shared_ptr<void> context_;
    std::unique_ptr<Renderer> renderer_;
    Callback onPicture_;

    Worker worker_;
};

} // namespace sward
