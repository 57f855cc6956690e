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

    Tuft(const GrassLayer& layer, const Root& root);

    /// A corner of one of `quads` crossed quads, from the root. `side` is -1 or 1, and `up` 0 or 1.
    glm::vec3 corner(int quad, int quads, float side, float up, glm::vec3 groundNormal) const;
    /// A point on the edge of a blade, from the root, `along` the way to its tip.
    glm::vec3 bladeEdge(float side, float along) const;
};

} // namespace sward
