#include "core/system/worker.h"

#include "core/base/result.h"
#include "core/system/heap.h"

#include <utility>

namespace sward {

namespace {

// An exception that left the thread would end the program, and lose the user's unsaved work.
Result<> runJob(const Worker::Job& job, const std::stop_token& stop) {
    try {
        return catchErrors([&] { job(stop); });
    } catch (const std::exception& error) {
        return failure(std::string("internal error: ") + error.what());
    }
}

} // namespace

Worker::Worker(FailureHandler onFailure) : onFailure_(std::move(onFailure)), thread_([this] { run(); }) {}

Worker::~Worker() {
    cancel();
    const std::lock_guard lock(mutex_);
    shuttingDown_ = true;
    wake_.notify_one();
}

void Worker::submit(Job job) {
    const std::lock_guard lock(mutex_);
    pending_ = std::move(job);
    wake_.notify_one();
}

void Worker::cancel() {
    const std::lock_guard lock(mutex_);
    pending_ = nullptr;
    stopSource_.request_stop();
}

bool Worker::isIdle() const {
    const std::lock_guard lock(mutex_);
    return !busy_ && !pending_;
}

void Worker::run() {
    const auto hasWork = [this] { return pending_ || shuttingDown_; };
    std::unique_lock lock(mutex_);
    while (true) {
        wake_.wait(lock, hasWork);
        if (shuttingDown_)
            return;
        stopSource_ = std::stop_source();
        const std::stop_token stop = stopSource_.get_token();
        busy_ = true;
        {
            const Job job = std::exchange(pending_, nullptr);
            lock.unlock();
            if (const Result<> done = runJob(job, stop); !done && !stop.stop_requested())
                onFailure_(done.error());
        }
        lock.lock();
        busy_ = false;
        if (!wake_.wait_for(lock, idleDelay, hasWork) || shuttingDown_) {
            lock.unlock();
            trimThreadHeap();
            lock.lock();
        }
    }
}

} // namespace sward
