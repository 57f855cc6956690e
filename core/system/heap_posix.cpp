#include "core/base/flat_array.h"
#include "core/base/parallel.h"
#include "core/system/heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <memory>
#include <mutex>
#include <thread>

namespace sward {
namespace {

constexpr int megabyte = 1 << 20;
constexpr int mmapThreshold = 32 * megabyte; ///< glibc's maximum.
constexpr std::size_t hugePage = std::size_t{2} * megabyte;

} // namespace

void keepFreedMemory() {
    mallopt(M_MMAP_THRESHOLD, mmapThreshold);
    mallopt(M_TRIM_THRESHOLD, 256 * megabyte);
    mallopt(M_TOP_PAD, 16 * megabyte);
    // Each thread's arena reserves 64 MB of address space, which under `ulimit -v` would leave none for the work.
    if (rlimit addressSpace{}; getrlimit(RLIMIT_AS, &addressSpace) == 0 && addressSpace.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
}

void returnFreedMemory() {
    malloc_trim(0);
}

// `malloc_trim` leaves the top of each thread's arena, up to 64 MB. Only a large `free` in that arena trims it.
void trimThreadHeap() {
    // The thresholds are global, so another thread must not restore them meanwhile.
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    mallopt(M_TRIM_THRESHOLD, 0);
    mallopt(M_TOP_PAD, 0);
    // Unlike a new-expression, this call cannot be optimised away.
    ::operator delete(::operator new(megabyte, std::nothrow));
    keepFreedMemory();
}

void returnAllFreedMemory() {
    parallelFor(std::size_t{2} * std::thread::hardware_concurrency(), [](std::size_t /*index*/) {
        trimThreadHeap();
        // Leaves the other indices to the other threads.
        std::this_thread::sleep_for(std::chrono::milliseconds(3));
    });
    returnFreedMemory();
}

MemoryLimits memoryLimits() {
    auto physical = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    // A container sees all of its host's memory, but is killed at its own limit.
    if (std::size_t limit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> limit)
        physical = std::min(physical, limit);
    rlimit addressSpace{};
    getrlimit(RLIMIT_AS, &addressSpace);
    return {physical, addressSpace.rlim_cur};
}

bool canAllocate(std::size_t bytes) {
    // Pages that are never touched cost nothing.
    void* const block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return block != MAP_FAILED && munmap(block, bytes) == 0;
}

void preferHugePages(void* block, std::size_t bytes) {
    if (bytes >= 2 * hugePage && std::align(hugePage, hugePage, block, bytes))
        madvise(block, bytes / hugePage * hugePage, MADV_HUGEPAGE);
}

} // namespace sward
