#pragma once

#include "core/model/world.h"

namespace sward {

/// The light at a time of day, in linear colour.
struct Daylight {
    glm::vec3 toSun; ///< Never below the horizon: a sun that has set has no colour.
    glm::vec3 sun;
    glm::vec3 fromAbove;
    glm::vec3 fromBelow;
    glm::vec3 horizon;
    glm::vec3 zenith;

    explicit Daylight(const Sky& sky);
};

} // namespace sward
