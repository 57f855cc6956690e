#pragma once

#include "core/scene/garden.h"
#include "core/terrain/height_field.h"

namespace sward {

struct PlacedPlant {
    PosedMesh posed;
    glm::mat4 transform{1};
    Bounds adult;          ///< In the world.
    std::size_t index = 0; ///< Among the project's plants.
};

/// A project at one moment: all that is drawn.
struct Scene {
    Snapshot project;
    std::shared_ptr<const HeightField> ground;
    std::vector<PlacedPlant> plants;
    double time = 0;
    bool showsGround = true;

    /// Whether both give the same picture from any camera.
    bool looksLike(const Scene& other) const;

    /// Holds the grass and the full-grown plants; or the ground, if nothing grows on it.
    Bounds bounds() const;
    Bounds boundsOf(const GrassLayer& layer) const;
};

/// Stands a plant on the ground.
glm::mat4 placementOf(const Plant& plant, const HeightField& ground);

Scene compose(Snapshot project, std::shared_ptr<const HeightField> ground, const Garden& garden, const Moment& moment);

} // namespace sward
