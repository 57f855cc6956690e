#pragma once

#include "core/base/geometry.h"
#include "core/model/world.h"

namespace sward {

/// The ground as a grid of heights, centred on the origin, with its outer samples on the edges.
class HeightField {
public:
    explicit HeightField(const Terrain& terrain);

    const Grid<float>& heights() const { return heights_; }
    const Rectangle& extent() const { return extent_; }
    Bounds bounds() const {
        return {{extent_.min.x, lowest_, extent_.min.y}, {extent_.max.x, highest_, extent_.max.y}};
    }
    /// Holds the ground over `region`.
    Bounds boundsOf(const Rectangle& region) const;

    /// The number of squares along x and z of a mesh that stands for this ground.
    glm::ivec2 meshSquares() const;

    /// Beyond the edge, the edge's height. shaders/common/ground.glsl mirrors these two.
    float heightAt(glm::vec2 point) const;
    glm::vec3 normalAt(glm::vec2 point) const;

    glm::vec3 pointAt(glm::vec2 point) const { return {point.x, heightAt(point), point.y}; }

    /// Where the ray first comes down on the ground, which goes on level beyond its edges.
    std::optional<glm::vec3> cast(const Ray& ray) const;

private:
    Rectangle extent_;
    Grid<float> heights_;
    glm::vec2 spacing_{0};
    float lowest_ = 0;
    float highest_ = 0;
};

/// Two triangles for each square of a grid whose vertices run along x first.
std::vector<std::uint32_t> gridIndices(glm::ivec2 squares);

} // namespace sward
