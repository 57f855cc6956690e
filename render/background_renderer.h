#pragma once

#include "render/renderer.h"

#include <condition_variable>
#include <thread>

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

    BackgroundRenderer() : thread_([this] { work(); }) {}
    ~BackgroundRenderer();
    BackgroundRenderer(const BackgroundRenderer&) = delete;
    BackgroundRenderer& operator=(const BackgroundRenderer&) = delete;

    /// Copies the frame, without its overlay lines, and cancels the one before.
    void start(const Frame& frame, Callback onPicture);
    /// Returns at once. The frame stops at the end of a pass, and a picture may still be on its way.
    void cancel();

private:
    struct Job {
        Scene scene;
        Frame::Settings settings;
        Callback onPicture;
        std::stop_token stop;
    };

    void work();
    std::optional<Job> waitForJob();

    std::mutex mutex_;
    std::condition_variable wakeUp_;
    std::optional<Job> next_;
    bool shuttingDown_ = false;
    std::stop_source cancellation_;
    std::jthread thread_;
};

} // namespace sward
