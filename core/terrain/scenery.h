#pragma once

#include "core/model/obstacle.h"
#include "core/terrain/ground.h"

namespace sward {

/// An obstacle's triangles, where it stands.
Level::Object shapeOf(const Obstacle& obstacle, const Ground& ground);

/// What stems keep out of: the ground, the obstacles and a level's blockers. It never changes.
class Scenery {
public:
    Scenery(GroundPointer ground, std::vector<Obstacle> obstacles);

    const GroundPointer& ground() const { return ground_; }
    const std::vector<Obstacle>& obstacles() const { return obstacles_; }
    /// Of the surfaces of obstacles and blockers; nothing if there is none within `reach`.
    std::optional<glm::vec3> nearestPoint(glm::vec3 point, float reach) const;

private:
    using Face = std::array<glm::vec3, 3>;

    /// A tree of boxes: each node's faces are halved between the two nodes at twice its index.
    void enclose(std::size_t node, std::span<Face> faces);
    void search(std::size_t node, std::span<const Face> faces, glm::vec3 point, float& reach,
                std::optional<glm::vec3>& found) const;

    GroundPointer ground_;
    std::vector<Obstacle> obstacles_;
    std::vector<Face> faces_;
    std::vector<Bounds> boxes_;
};

} // namespace sward
