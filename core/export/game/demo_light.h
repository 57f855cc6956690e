#pragma once

#include "core/model/project.h"

namespace sward {

/// The project's light as the kits' demos have it: a sun, a hemisphere light, a sky and distance fog. Exposure and
/// white balance are in the colours.
struct DemoLight {
    glm::vec3 toSun;
    glm::vec3 sunColour;
    glm::vec3 skyAmbient;
    glm::vec3 groundAmbient;
    glm::vec3 horizon;           ///< Ahead of the camera, for the fog.
    glm::vec3 zenith;            ///< With `horizon`, what water reflects.
    std::vector<float> clearSky; ///< The colours of kits/shaders/sky.glsl.
    double clouds;
    double fogPerMetre;

    DemoLight(const Project& project, const Camera& camera, glm::vec3 groundAlbedo);
};

} // namespace sward
