#pragma once

#include "core/model/grass_layer.h"

#include <span>

namespace sward {

Rectangle boundsOf(const Area& area);

/// A layer's rectangles, circles and polygons. Those with hard edges are in the form that both the CPU and the GPU test
/// points against; the soft ones reach the GPU as baked tiles.
class AreaSet {
public:
    explicit AreaSet(std::span<const Area> areas);

    /// For each hard area: its bounds; then its kind, its number of corners and nothing; then the circle, or the
    /// corners. shaders/grass/areas.glsl mirrors `contains` on this.
    const std::vector<glm::vec4>& packed() const { return hard_; }
    const Rectangle& bounds() const { return bounds_; }

    /// Of the hard ones.
    bool contains(glm::vec2 point) const;
    /// Of the soft ones, from 0 to 1.
    float softCoverAt(glm::vec2 point) const;
    /// These three may be true of a region that only comes near.
    bool touchesHard(const Rectangle& region) const;
    bool touchesSoft(const Rectangle& region) const;
    bool touches(const Rectangle& region) const { return touchesHard(region) || touchesSoft(region); }
    /// At full cover. May be false of a region that takes several areas to cover.
    bool encloses(const Rectangle& region) const;

private:
    std::vector<glm::vec4> hard_;
    std::vector<glm::vec4> soft_; ///< The same, with the softness after the number of corners.
    Rectangle bounds_;
};

} // namespace sward
