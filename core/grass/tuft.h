#pragma once

// What a root grows into, for the exporters. shaders/grass/tuft.glsl mirrors this file for the viewport.

#include "core/grass/grass_field.h"

namespace sward {

inline constexpr int crossedQuads = 3;
inline constexpr int atlasFrames = 4;

struct Tuft {
    float height;
    float width;
    float yaw; ///< Radians.
    int frame;
    glm::vec3 rootColour; ///< Linear.
    glm::vec3 tipColour;

    Tuft(const GrassLayer& layer, const Root& root);

    /// A corner of one of the crossed quads in still air, from the root. `side` is -1 or 1, and `up` 0 or 1.
    glm::vec3 corner(int quad, float side, float up, glm::vec3 groundNormal) const;
};

} // namespace sward
