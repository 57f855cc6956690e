#pragma once

#include "core/model/grass_layer.h"

namespace sward {

/// A layer's rectangles, circles and polygons, in the form that both the CPU and the GPU test points against.
class AreaSet {
public:
    explicit AreaSet(std::span<const Area> areas);

    /// For each area: its bounds; then its kind, its number of corners and nothing; then the circle, or the corners.
    /// shaders/grass/areas.glsl mirrors `contains` on this.
    const std::vector<glm::vec4>& packed() const { return packed_; }

    const Rectangle& bounds() const { return bounds_; }
    bool contains(glm::vec2 point) const;

    /// May be true of a region that only comes near.
    bool touches(const Rectangle& region) const;

    /// May be false of a region that takes several areas to cover.
    bool encloses(const Rectangle& region) const;

private:
    struct Shape;

    template <class Test>
    bool anyShape(Test test) const;

    std::vector<glm::vec4> packed_;
    Rectangle bounds_;
};

} // namespace sward
