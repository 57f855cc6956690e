#pragma once

#include <cstddef>

namespace sward {

/// For the start of a program. Each regrowth frees and takes the same megabytes; if they went back to the system in
/// between, their page faults would take longer than the work.
void keepFreedMemory();

/// For a pause in the work. Without it, a program stays as large as it has ever been.
void returnFreedMemory();

/// For a block that is about to be filled. One that is too large to be kept is faulted in anew each time, and larger
/// pages make that cheap.
void preferHugePages(void* block, std::size_t bytes);

} // namespace sward
