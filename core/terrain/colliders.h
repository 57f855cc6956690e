#pragma once

#include "core/base/bvh.h"
#include "core/terrain/ground.h"

namespace sward {

/// Returns an obstacle's triangles in world space.
MeshAsset::Object buildObstacleMesh(const Obstacle& obstacle, const Ground& ground);

/// The immutable geometry that stems avoid: the ground, and a BVH over the obstacles and a level's blockers.
class Colliders {
public:
    using Face = std::array<glm::vec3, 3>;

    Colliders(GroundPointer ground, std::vector<Obstacle> obstacles);

    const GroundPointer& ground() const { return ground_; }
    const std::vector<Obstacle>& obstacles() const { return obstacles_; }
    /// The closest point on any obstacle or blocker, or nullopt if there is none within `radius`.
    std::optional<glm::vec3> nearestPoint(glm::vec3 point, float radius) const;

private:
    GroundPointer ground_;
    std::vector<Obstacle> obstacles_;
    std::vector<Face> faces_;
    Bvh<glm::vec3> bvh_;
};

} // namespace sward
