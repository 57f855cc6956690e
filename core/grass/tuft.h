#pragma once

#include "core/grass/grass_field.h"

namespace sward {

// What a root grows into, in still air, for the exporters and the sprites. shaders/grass/growth.glsl and shapes.glsl
// mirror this file for the viewport.

struct Tuft {
    float height;
    float width;
    glm::vec2 facing;
    glm::vec2 tilt;  ///< Toward where it leans at the root, by that many radians.
    glm::vec2 curve; ///< What a blade adds to that along its length.
    std::uint32_t frame;
    glm::vec3 rootColour; ///< Linear, before the shade of its neighbours.
    glm::vec3 tipColour;

    /// Full-grown, where it lacks nothing.
    Tuft(const GrassLayer& layer, const Root& root);
    /// In its site, and as far as it has grown at `time`, if that is given.
    Tuft(const GrassField& field, const Root& root, std::optional<double> time);

    /// A corner of one of `quads` crossed quads, from the root. `side` is -1 or 1, and `up` 0 or 1.
    glm::vec3 corner(int quad, int quads, float side, float up, glm::vec3 groundNormal) const;
    /// A point on the edge of a blade, from the root, `along` the way to its tip.
    glm::vec3 bladeEdge(float side, float along) const;
};

/// Where it gets nothing, grass still has this share of its growth.
inline constexpr float leastGrowth = 0.3F;

/// How far the root with that key has grown, from 0 to 1: in its time, and no further than its site lets it.
float grownShare(const GrassLayer& layer, std::uint32_t key, const Site& site, std::optional<double> time);

} // namespace sward
