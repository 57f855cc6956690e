#include "core/base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <mutex>

#ifdef SWARD_TELLS_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace sward {
namespace {

/// Shows ThreadSanitizer an order that TBB keeps inside its own library, where the sanitiser cannot see.
struct Handover {
#ifdef SWARD_TELLS_THREAD_SANITIZER
    void give() {
        __tsan_release(this);
    }
    void take() {
        __tsan_acquire(this);
    }
#else
    void give() {}
    void take() {}
#endif
};

} // namespace

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
    if (count == 1)
        return work(0);
    std::mutex mutex;
    std::atomic<std::size_t> firstFailed = count;
    std::exception_ptr error;
    Handover start;
    Handover finish;
    start.give();
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
        start.take();
        try {
            if (index < firstFailed)
                work(index);
        } catch (...) {
            const std::lock_guard lock(mutex);
            if (index < firstFailed) {
                firstFailed = index;
                error = std::current_exception();
            }
        }
        finish.give();
    });
    finish.take();
    if (error)
        std::rethrow_exception(error);
}

void parallelRanges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {

    parallelFor((count + rangeLength - 1) / rangeLength,
                [&](std::size_t index) { work(index * rangeLength, std::min(count, (index + 1) * rangeLength)); });
}

void isolated(const std::function<void()>& work) {
    tbb::this_task_arena::isolate(work);
}

std::shared_ptr<void> limitThreads(std::size_t threads) {
    return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
}

} // namespace sward
