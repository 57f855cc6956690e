#pragma once

#include <cstddef>

namespace sward {

/// Tunes malloc to keep freed memory; call at start-up. Each regrowth reallocates the same megabytes, and faulting them
/// in again would take longer than the work.
void keepFreedMemory();

/// Trims the heap. Otherwise the process stays at its peak size.
void returnFreedMemory();

/// Trims the calling thread's own heap, which `returnFreedMemory` cannot.
void trimThreadHeap();

/// Also trims the heaps of the threads of `parallelFor`, which takes them a few milliseconds; call when idle.
void returnAllFreedMemory();

struct MemoryLimits {
    std::size_t physical;
    std::size_t addressSpace;
};

/// What this process may use, in bytes.
MemoryLimits memoryLimits();

/// Whether one block of `bytes` could be allocated now.
bool canAllocate(std::size_t bytes);

} // namespace sward
