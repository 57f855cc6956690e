#include "core/base/flat_array.h"
#include "core/system/heap.h"
#include "core/system/windows_api.h"

#include <malloc.h>

namespace sward {

// The Windows heap has no such settings.
void keepFreedMemory() {}

void returnFreedMemory() {
    _heapmin();
}

// Its threads share one heap.
void trimThreadHeap() {}

void returnAllFreedMemory() {
    returnFreedMemory();
}

MemoryLimits memoryLimits() {
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return {status.ullTotalPhys, status.ullTotalVirtual};
}

bool canAllocate(std::size_t bytes) {
    void* const block = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    return block && VirtualFree(block, 0, MEM_RELEASE);
}

// Large pages need a privilege that users do not have.
void preferHugePages(void* /*block*/, std::size_t /*bytes*/) {}

} // namespace sward
