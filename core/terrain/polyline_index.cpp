#include "core/terrain/polyline_index.h"

#include <algorithm>
#include <span>

namespace sward {
namespace {

/// Never empty, even if the line is parallel to an axis.
Rectangle paddedBounds(std::span<const glm::vec2> line) {
    Rectangle box{line[0], line[0]};
    for (const glm::vec2 point : line)
        box = {glm::min(box.min, point), glm::max(box.max, point)};
    return box.expanded(0.1F);
}

} // namespace

PolylineIndex::PolylineIndex(std::vector<glm::vec2> points)
    : points_(std::move(points)), bounds_(paddedBounds(points_)) {
    if (points_.size() == 1)
        points_ = {points_[0], points_[0]};
    segments_ = Bvh(points_);
}

float PolylineIndex::length() const {
    float sum = 0;
    for (std::size_t end = 1; end < points_.size(); ++end)
        sum += glm::distance(points_[end - 1], points_[end]);
    return sum;
}

std::optional<PolylineIndex::Nearest> PolylineIndex::findNearest(glm::vec2 point, float reach) const {
    std::optional<Nearest> nearest;
    segments_.forEachNear({point, point}, reach, [&](std::size_t segment) {
        const float fraction = nearestOnSegment(point, points_[segment], points_[segment + 1]);
        const float distance = glm::distance(point, glm::mix(points_[segment], points_[segment + 1], fraction));
        if (distance < reach)
            nearest = {reach = distance, static_cast<float>(segment) + fraction};
    });
    return nearest;
}

std::vector<Rectangle> PolylineIndex::coverWithin(float reach) const {
    const std::size_t segmentsEach = std::max<std::size_t>(8, points_.size() / 2000);
    std::vector<Rectangle> cover;
    for (std::size_t first = 0; first + 1 < points_.size(); first += segmentsEach)
        cover.push_back(
            paddedBounds({&points_[first], std::min(segmentsEach + 1, points_.size() - first)}).expanded(reach));
    return cover;
}

} // namespace sward
