#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace sward {

/// Calls `work` for each index below `count`, on all cores. Of several exceptions, the lowest index's is rethrown, so
/// that errors do not depend on the thread count either.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

inline constexpr std::size_t rangeLength = 4096;

/// The same for work too small to be worth a call each: `work(begin, end)`.
void parallelRanges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

/// Calls `work(node)` for each node of a tree but its root, node 0, and always after that of its parent. Parents must
/// come before their children; it is quickest if each branch is one run of nodes.
template <class Nodes, class Work>
void parallelDownTree(const Nodes& nodes, const Work& work) {
    // The few that another range stands on go first.
    std::vector<std::uint8_t> isShared(nodes.size());
    for (std::size_t node = nodes.size(); node-- > 1;)
        if (isShared[node] || nodes[node].parent / rangeLength != node / rangeLength)
            isShared[nodes[node].parent] = 1;
    const auto visit = [&](std::size_t begin, std::size_t end, std::uint8_t shared) {
        for (std::size_t node = std::max<std::size_t>(begin, 1); node < end; ++node)
            if (isShared[node] == shared)
                work(node);
    };
    visit(0, nodes.size(), 1);
    parallelRanges(nodes.size(), [&](std::size_t begin, std::size_t end) { visit(begin, end, 0); });
}

/// Runs `work` so that this thread takes up no other parallel work meanwhile, which might want a lock that it holds.
void isolated(const std::function<void()>& work);

/// Caps the worker threads for as long as the result is held.
[[nodiscard]] std::shared_ptr<void> limitThreads(std::size_t threads);

} // namespace sward
