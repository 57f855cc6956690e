#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace sward {

/// A bounding volume hierarchy over a list whose neighbouring items are close together, such as a line's segments.
/// Each node halves its parent's range of indices. The tree is implicit: the root is 1, and node n has children 2n and
/// 2n + 1.
template <class Point>
class Bvh {
public:
    struct Box {
        Point min;
        Point max;
    };

    static constexpr std::size_t maxLeafItems = 8;

    Bvh() = default;

    /// `boxOf(index)` returns anything with a `min` and a `max`.
    template <class BoxOf>
    Bvh(std::size_t count, const BoxOf& boxOf) : count_(count) {
        if (count > 0)
            build(1, 0, count, boxOf);
    }

    /// Item n is the segment from point n to point n + 1.
    explicit Bvh(const std::vector<Point>& line)
        : Bvh(std::max<std::size_t>(line.size(), 1) - 1, [&](std::size_t segment) {
              return Box{glm::min(line[segment], line[segment + 1]), glm::max(line[segment], line[segment + 1])};
          }) {}

    /// Calls `visit(index)` for the items of each leaf within `radius` of `query`. `visit` may lower the radius, so
    /// nearer nodes come first. With a radius of 0, the order is that of the list.
    template <class Visit>
    void forEachNear(const Box& query, const float& radius, const Visit& visit) const {
        if (count_ > 0 && isWithin(squaredGap(1, query), radius))
            search(1, 0, count_, query, radius, visit);
    }

private:
    static bool isWithin(float squaredDistance, float radius) {
        return radius >= 0 && squaredDistance <= radius * radius;
    }

    float squaredGap(std::size_t node, const Box& query) const {
        const Point gap = glm::max(glm::max(nodes_[node].min - query.max, query.min - nodes_[node].max), 0.0F);
        return glm::dot(gap, gap);
    }

    template <class BoxOf>
    Box build(std::size_t node, std::size_t begin, std::size_t end, const BoxOf& boxOf) {
        Box box{boxOf(begin).min, boxOf(begin).max};
        const auto add = [&](const auto& other) { box = {glm::min(box.min, other.min), glm::max(box.max, other.max)}; };
        if (end - begin > maxLeafItems) {
            add(build(2 * node + 1, (begin + end) / 2, end, boxOf));
            add(build(2 * node, begin, (begin + end) / 2, boxOf));
        } else {
            for (std::size_t item = begin + 1; item < end; ++item)
                add(boxOf(item));
        }
        nodes_.resize(std::max(nodes_.size(), node + 1));
        return nodes_[node] = box;
    }

    template <class Visit>
    void search(std::size_t node, std::size_t begin, std::size_t end, const Box& query, const float& radius,
                const Visit& visit) const {
        if (end - begin <= maxLeafItems) {
            for (std::size_t item = begin; item < end; ++item)
                visit(item);
            return;
        }
        const std::array splits{begin, (begin + end) / 2, end};
        const std::array gaps{squaredGap(2 * node, query), squaredGap(2 * node + 1, query)};
        const std::size_t nearer = gaps[1] < gaps[0] ? 1 : 0;
        for (const std::size_t child : {nearer, 1 - nearer})
            if (isWithin(gaps[child], radius))
                search(2 * node + child, splits[child], splits[child + 1], query, radius, visit);
    }

    std::vector<Box> nodes_;
    std::size_t count_ = 0;
};

} // namespace sward
