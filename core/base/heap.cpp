#include "core/base/heap.h"

#include <malloc.h>
#include <sys/mman.h>

#include <memory>

namespace sward {
namespace {

constexpr int megabyte = 1 << 20;
constexpr int largestKeptBlock = 32 * megabyte; ///< The most that glibc allows.
constexpr std::size_t hugePage = std::size_t{2} * megabyte;

} // namespace

void keepFreedMemory() {
    mallopt(M_MMAP_THRESHOLD, largestKeptBlock);
    mallopt(M_TRIM_THRESHOLD, 256 * megabyte);
    mallopt(M_TOP_PAD, 16 * megabyte);
}

void returnFreedMemory() {
    malloc_trim(0);
}

void preferHugePages(void* block, std::size_t bytes) {
    if (bytes >= largestKeptBlock && std::align(hugePage, hugePage, block, bytes))
        madvise(block, bytes / hugePage * hugePage, MADV_HUGEPAGE);
}

} // namespace sward
