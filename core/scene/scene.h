#pragma once

#include "core/grass/trampling.h"
#include "core/scene/garden.h"
#include "core/terrain/ground.h"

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
    GroundPointer ground;
    std::vector<PlacedPlant> plants;
    double time = 0;
    bool showsGround = true;
    std::vector<Trail> trails; ///< One for each trampler.
    double breeze = 0;         ///< Seconds that the wind is ahead of `time`, while the playhead rests.

    std::map<int, std::vector<Growth>> sown; ///< By species: the variants that its grass layers draw.

    std::optional<double> hour; ///< In place of the project's.
    double windStrength = 1;

    Sky sky() const;
    /// Takes the sun and the wind of a moment in a shot.
    void direct(const ShotKey& key);

    /// Whether both give the same picture from any camera.
    bool looksLike(const Scene& other) const;

    /// Holds the grass and the full-grown plants; or the ground, if nothing grows on it.
    Bounds bounds() const;
    Bounds boundsOf(const GrassLayer& layer) const;
    Bounds boundsOf(const Obstacle& obstacle) const;

    /// Those of the project's plants at these indices that are drawn.
    std::vector<const PlacedPlant*> placed(const std::vector<std::size_t>& indices) const;

    /// A place on the ground for a figure to stand, beside the plant that is nearest to `point`.
    glm::vec3 placeBeside(glm::vec3 point) const;
};

/// Stands a plant on the ground. `shift` is how far it has been carried and lifted.
glm::mat4 placementOf(const Plant& plant, const Ground& ground, glm::dvec3 shift = glm::dvec3(0));

Scene compose(Snapshot project, GroundPointer ground, const Garden& garden, const Moment& moment);

} // namespace sward
