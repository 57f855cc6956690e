#pragma once

#include "core/terrain/ground.h"

namespace sward {

/// A grid of heights, with its outer samples on the edges, plus what was sculpted onto it. The two are kept apart, so
/// that a stroke changes its own tiles alone.
class HeightField : public Ground {
public:
    /// It shares the grid of `earlier`, which may be null, if that is the same.
    HeightField(const Terrain& terrain, glm::vec2 corner, const HeightField* earlier);

    const std::shared_ptr<const Grid<float>>& heights() const { return heights_; }
    /// The distance between the finest samples that shape `region`.
    float spacingIn(const Rectangle& region) const;

    Bounds boundsOf(const Rectangle& region) const override;
    bool holds(glm::vec2 point) const override { return extent().contains(point); }
    bool holdsAll(const Rectangle& region) const override;
    /// Beyond the edge, the edge's height.
    float heightAt(glm::vec2 point) const override;
    glm::vec3 normalAt(glm::vec2 point) const override;
    std::optional<glm::vec3> cast(const Ray& ray) const override;
    std::vector<Rectangle> changesSince(const Ground& earlier) const override;

private:
    void buildGrid(glm::vec2 corner);
    float gridHeightAt(glm::vec2 point) const;
    float sculptedAt(glm::vec2 point) const;

    std::shared_ptr<const Grid<float>> heights_;
    glm::vec2 spacing_{0};
    glm::vec2 gridRange_{0};   ///< The lowest and the highest.
    glm::vec2 sculptRange_{0}; ///< Likewise, or wider.
    Rectangle sculpted_;
};

/// Two triangles for each square of a grid whose vertices run along x first.
std::vector<std::uint32_t> gridIndices(glm::ivec2 squares);

} // namespace sward
