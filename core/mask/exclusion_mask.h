#pragma once

#include "core/base/bvh.h"
#include "core/base/geometry.h"
#include "core/mask/plant_grid.h"
#include "core/model/project.h"

#include <span>

namespace sward {

/// Appends the bounds of the elements that differ between two lists, position by position.
template <class List, class BoundsOf>
void addChangedBounds(const List& a, const List& b, BoundsOf toBounds, std::vector<Rectangle>& changes) {
    for (const auto& [own, other] : {std::pair(&a, &b), std::pair(&b, &a)})
        for (std::size_t index = 0; index < own->size(); ++index)
            if (index >= other->size() || (*own)[index] != (*other)[index])
                changes.push_back(toBounds((*own)[index]));
}

/// The project whose plants thin the grass. Grass that is isolated without plants keeps the clearings of the whole.
const Project& projectOfClearings(const Project& project);
/// The clearing radius of each species that has one and is in a visible scatter layer.
std::map<int, float> scatteredClearingsOf(const Project& project);

/// The ground that paths and plants keep clear, as a union of soft-edged 2D capsules.
class ExclusionMask {
public:
    ExclusionMask() = default;
    explicit ExclusionMask(std::span<const Path> paths);

    /// Includes the project's paths and the plants that thin the grass beneath them. Those of `scatter` are too many to
    /// list, so only a clipped mask has them.
    static ExclusionMask forGrass(const Project& project, ScatterPointer scatter = nullptr);

    /// Returns rectangles that cover every difference from `earlier`.
    std::vector<Rectangle> changesSince(const ExclusionMask& earlier) const;

    bool empty() const { return capsules_.empty(); }
    /// Returns a mask that is identical inside `region` and faster to query.
    ExclusionMask clippedTo(const Rectangle& region) const;
    /// 1 on a path, and 0 beyond its soft edge.
    float at(glm::vec2 point) const;
    /// `at` for the centre of each texel. Clip the mask to the tile first.
    std::vector<float> bakeTile(TileIndex tile) const;
    bool covers(glm::vec2 point) const { return at(point) > 0.5F; }
    /// Only scattered plants are hidden, never those placed by hand.
    bool hides(const Plant& plant) const { return plant.scattered && covers(plant.position); }

private:
    struct Capsule {
        glm::vec2 from;
        glm::vec2 to;
        float innerRadius;
        float outerRadius;
        float raggedness = 0;
        float verge = 0; ///< The width beyond `outerRadius` in which the grass is thinner, and so shorter.

        Rectangle bounds() const {
            return Rectangle::fromCorners(from, to).expanded(outerRadius + raggedness + verge + 0.01F);
        }
        /// `worn` caches the noise of the edge at this point.
        float at(glm::vec2 point, std::optional<float>& worn) const;
        bool operator==(const Capsule&) const = default;
    };

    static std::vector<Capsule> capsulesOf(std::span<const Path> paths);
    static Capsule clearingAt(glm::vec2 root, float radius) { return {root, root, -0.25F * radius, radius}; }
    explicit ExclusionMask(std::vector<Capsule> capsules);

    float maxClearingOf(const PlantGrid& plants) const;
    void addScatteredClearings(const Rectangle& region, std::vector<Capsule>& capsules) const;

    std::vector<Capsule> capsules_;
    Bvh<glm::vec2> bvh_;
    ScatterPointer scatter_;         ///< Null if none of its plants has a clearing.
    std::map<int, float> clearings_; ///< The radius of each scattered species that has one.
};

} // namespace sward
