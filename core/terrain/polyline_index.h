#pragma once

#include "core/base/bvh.h"
#include "core/base/geometry.h"

#include <optional>
#include <vector>

namespace sward {

/// A line on the ground, for queries of the distance to it.
class PolylineIndex {
public:
    struct Nearest {
        float distance;
        float along; ///< The index of the segment, plus the fraction of it.
    };

    /// A single point counts as a line.
    explicit PolylineIndex(std::vector<glm::vec2> points);

    const std::vector<glm::vec2>& points() const { return points_; }
    const Rectangle& bounds() const { return bounds_; }
    float length() const;
    /// Returns nullopt if the line is farther than `reach`.
    std::optional<Nearest> findNearest(glm::vec2 point, float reach) const;
    /// Rectangles that together cover all ground within `reach` of the line.
    std::vector<Rectangle> coverWithin(float reach) const;

    bool operator==(const PolylineIndex& other) const { return points_ == other.points_; }

private:
    std::vector<glm::vec2> points_;
    Bvh<glm::vec2> segments_;
    Rectangle bounds_;
};

} // namespace sward
