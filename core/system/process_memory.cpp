#include "core/system/process_memory.h"

#include "core/base/text.h"
#include "core/system/heap.h"

#include <fmt/format.h>

namespace sward {

MemoryBudget& processMemory() {
    static MemoryBudget budget{defaultMemoryBudget()};
    return budget;
}

std::size_t defaultMemoryBudget() {
    const MemoryLimits limits = memoryLimits();
    // Libraries, thread stacks and the driver reserve much address space that they never use.
    return std::min(limits.physical / 2, limits.addressSpace / 4);
}

std::string memoryBudgetMessage(std::string_view what, std::string_view remedy) {
    return fmt::format("{} would take more than the memory budget of {}; {}, or raise the budget with Edit > Memory "
                       "Budget or --memory",
                       what, formatBytes(processMemory().limit.load()), remedy);
}

void requireFreeMemory(std::size_t bytes) {
    if (!canAllocate(bytes))
        throw std::bad_alloc();
}

} // namespace sward
