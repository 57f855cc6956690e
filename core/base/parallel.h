#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace sward {

// A program links one implementation of this header: core/system (all cores) or core/serial (one thread).

/// Calls `work` in parallel for each index below `count`. If several calls throw, the exception of the lowest index is
/// rethrown, so errors do not depend on the thread count.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

inline constexpr std::size_t parallelGrainSize = 4096;

/// Calls `work(begin, end)` in parallel on ranges of `grain` indices.
inline void parallelRanges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work,
                           std::size_t grain = parallelGrainSize) {
    parallelFor((count + grain - 1) / grain,
                [&](std::size_t index) { work(index * grain, std::min(count, (index + 1) * grain)); });
}

/// Returns, in order, all that `work(index, results)` appends for each index below `count`.
template <class Value, class Work>
std::vector<Value> parallelCollect(std::size_t count, std::size_t grain, const Work& work) {
    std::vector<std::vector<Value>> parts(count / grain + 1);
    parallelRanges(
        count,
        [&](std::size_t begin, std::size_t end) {
            std::vector<Value> part;
            for (std::size_t index = begin; index < end; ++index)
                work(index, part);
            parts[begin / grain] = std::move(part);
        },
        grain);
    std::size_t total = 0;
    for (const std::vector<Value>& part : parts)
        total += part.size();
    std::vector<Value> all;
    all.reserve(total);
    for (const std::vector<Value>& part : parts)
        all.insert(all.end(), part.begin(), part.end());
    return all;
}

/// Calls `add(total, index)` for each index below `count`, with a total for each range, and combines those in order.
template <class Total, class Add, class Combine>
Total parallelReduce(std::size_t count, const Total& initial, const Add& add, const Combine& combine,
                     std::size_t grain = parallelGrainSize) {
    Total all = initial;
    std::vector<Total> totals((count + grain - 1) / grain, initial);
    parallelRanges(
        count,
        [&](std::size_t begin, std::size_t end) {
            Total total = initial;
            for (std::size_t index = begin; index < end; ++index)
                add(total, index);
            totals[begin / grain] = total;
        },
        grain);
    for (const Total& total : totals)
        combine(all, total);
    return all;
}

/// The greatest of `least` and `valueAt(index)` for each index below `count`.
template <class ValueAt>
float parallelMax(std::size_t count, float least, const ValueAt& valueAt) {
    const auto raise = [](float& greatest, float value) { greatest = std::max(greatest, value); };
    return parallelReduce(
        count, least, [&](float& greatest, std::size_t index) { raise(greatest, valueAt(index)); }, raise);
}

/// Calls `work(index)` for each index below `count`, where each call is too short to be a task.
template <class Work>
void parallelEach(std::size_t count, const Work& work) {
    parallelRanges(count, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index)
            work(index);
    });
}

/// Calls `work(node)` for each tree node except the root (node 0), always after its parent. Parents must precede their
/// children; it is fastest if each subtree is contiguous.
template <class Nodes, class Work>
void parallelTopDown(const Nodes& nodes, const Work& work) {
    // Nodes with a descendant in another range are few, and are visited first, serially.
    const auto findOuterParent = [&](std::size_t node, std::vector<std::size_t>& parents) {
        if (const std::size_t parent = nodes[node].parent; parent / parallelGrainSize != node / parallelGrainSize)
            parents.push_back(parent);
    };
    std::vector<std::uint8_t> isShared(nodes.size());
    for (std::size_t node : parallelCollect<std::size_t>(nodes.size(), parallelGrainSize, findOuterParent))
        for (; !isShared[node]; node = node == 0 ? 0 : nodes[node].parent)
            isShared[node] = 1;
    const auto visit = [&](std::size_t begin, std::size_t end, std::uint8_t shared) {
        for (std::size_t node = std::max<std::size_t>(begin, 1); node < end; ++node)
            if (isShared[node] == shared)
                work(node);
    };
    visit(0, nodes.size(), 1);
    parallelRanges(nodes.size(), [&](std::size_t begin, std::size_t end) { visit(begin, end, 0); });
}

/// Runs `work` without this thread stealing unrelated tasks, which might need a lock that it holds.
void runIsolated(const std::function<void()>& work);

/// Limits the number of worker threads during the lifetime of the result.
[[nodiscard]] std::shared_ptr<void> limitThreads(std::size_t threads);

} // namespace sward
