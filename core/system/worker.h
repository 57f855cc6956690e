#pragma once

#include "core/base/diagnostic.h"

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>

namespace sward {

/// A background thread for jobs where only the latest request matters.
class Worker {
public:
    using Job = std::function<void(const std::stop_token&)>;

    /// Called on the worker thread when a job throws.
    using FailureHandler = std::function<void(const Diagnostic&)>;

    /// After this long without a job, it returns its freed memory to the system.
    static constexpr std::chrono::seconds idleDelay{2};

    explicit Worker(FailureHandler onFailure);
    ~Worker();

    /// Queues `job`, replacing any pending one.
    void submit(Job job);

    /// Asks the running job to stop, and drops the pending one.
    void cancel();

    bool isIdle() const;

private:
    void run();

    FailureHandler onFailure_;
    mutable std::mutex mutex_;
    std::condition_variable wake_;
    Job pending_;
    std::stop_source stopSource_;
    bool busy_ = false;
    bool shuttingDown_ = false;
    std::jthread thread_;
};

} // namespace sward
