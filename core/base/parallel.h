#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace sward {

/// Calls `work` for each index below `count`, on all cores. Of several exceptions, the lowest index's is rethrown, so
/// that errors do not depend on the thread count either.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

/// The same for work too small to be worth a call each: `work(begin, end)`.
void parallelRanges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

/// Runs `work` so that this thread takes up no other parallel work meanwhile, which might want a lock that it holds.
void isolated(const std::function<void()>& work);

/// Caps the worker threads for as long as the result is held.
[[nodiscard]] std::shared_ptr<void> limitThreads(std::size_t threads);

} // namespace sward
