#include "core/base/parallel.h"

#include <atomic>
#include <mutex>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace sward {

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
    if (count == 1)
        return work(0);
    std::mutex mutex;
    std::atomic<std::size_t> firstFailed = count;
    std::exception_ptr error;
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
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
    });
    if (error)
        std::rethrow_exception(error);
}

void parallelRanges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
    constexpr std::size_t grain = 4096;
    parallelFor((count + grain - 1) / grain,
                [&](std::size_t index) { work(index * grain, std::min(count, (index + 1) * grain)); });
}

void isolated(const std::function<void()>& work) {
    tbb::this_task_arena::isolate(work);
}

std::shared_ptr<void> limitThreads(std::size_t threads) {
    return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
}

} // namespace sward
