#pragma once

#include "core/base/bvh.h"
#include "core/plant/shaping/distance_grid.h"
#include "core/plant/timeline/hand_edits.h"

namespace sward {

/// A hedge's centre line, on the ground.
std::vector<glm::vec3> hedgeLine(const Crown& crown);

/// The space that a stroke's sphere sweeps.
class StrokeVolume {
public:
    explicit StrokeVolume(const CrownStroke& stroke);

    bool addsSpace() const { return addsSpace_; }
    const Bounds& bounds() const { return bounds_; }
    /// The signed distance from its surface, or `limit` if that is less.
    float distanceTo(glm::vec3 point, float limit) const;

private:
    std::vector<glm::vec3> line_;
    Bvh<glm::vec3> segments_;
    Bounds bounds_;
    float radius_;
    bool addsSpace_;
};

/// A crown's shape with the space that strokes add and remove, as a signed distance field in metres. Distances are
/// negative inside, and only estimates away from the surface.
class CrownVolume {
public:
    /// A crown that lacks its points or its mesh counts as none.
    CrownVolume(std::optional<Crown> crown, const std::vector<CrownStroke>& strokes);
    void addStroke(const CrownStroke& stroke) { strokes_.emplace_back(stroke); }

    const std::optional<Crown>& crown() const { return crown_; }
    /// Of the shape alone.
    const Bounds& shapeBounds() const { return shapeBounds_; }
    Bounds bounds() const;

    /// From the space that foliage must fill.
    float distanceTo(glm::vec3 point) const {
        return withStrokes(crown_ ? distanceToShape(point) + hollowAt(point) : far, point);
    }
    /// From the space that foliage may be in. Without a shape, that is all but what strokes have removed.
    float distanceToAllowed(glm::vec3 point) const { return crown_ ? distanceTo(point) : withStrokes(-far, point); }
    /// By central differences.
    glm::vec3 normalAt(glm::vec3 point, float step) const;

    /// The centres of the cells of a cubic grid that are between two distances from the surface. Stops at `limit`.
    std::vector<glm::vec3> findCells(float cellSize, glm::vec2 distances, std::size_t limit) const;

private:
    static constexpr float far = 1e6;

    float distanceToShape(glm::vec3 point) const;
    /// How far the surface of an uneven crown is inside its shape.
    float hollowAt(glm::vec3 point) const;
    float distanceToOutline(glm::vec2 point) const;
    float distanceToHedge(glm::vec3 point) const;
    float withStrokes(float distance, glm::vec3 point) const;

    std::optional<Crown> crown_;
    std::vector<StrokeVolume> strokes_;
    Bounds shapeBounds_;
    glm::quat rotation_ = identityRotation;
    std::optional<DistanceGrid> mesh_;
    std::vector<glm::vec3> line_; ///< An outline or a hedge's centre line.
    float inradius_ = 0;          ///< Of an outline.
};

} // namespace sward
