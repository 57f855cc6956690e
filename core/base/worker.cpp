#include "core/base/worker.h"

#include <utility>

namespace sward {

Worker::Worker() : thread_([this](const std::stop_token& shutdown) { run(shutdown); }) {}

Worker::~Worker() {
    cancel();
}

void Worker::submit(Job job) {
    const std::lock_guard lock(mutex_);
    waiting_ = std::move(job);
    wake_.notify_one();
}

void Worker::cancel() {
    const std::lock_guard lock(mutex_);
    waiting_ = nullptr;
    running_.request_stop();
}

bool Worker::idle() const {
    const std::lock_guard lock(mutex_);
    return !busy_ && !waiting_;
}

void Worker::run(const std::stop_token& shutdown) {
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, shutdown, [this] { return waiting_ != nullptr; })) {
        const Job job = std::exchange(waiting_, nullptr);
        running_ = std::stop_source();
        const std::stop_token stop = running_.get_token();
        busy_ = true;
        lock.unlock();
        job(stop);
        lock.lock();
        busy_ = false;
    }
}

} // namespace sward
