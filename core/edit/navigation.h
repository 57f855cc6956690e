#pragma once

// Moves of the viewport's camera. They are no edits of the project, and are not undone.

#include "core/model/world.h"

namespace sward {

/// Swings the eye around the target.
void orbit(Camera& camera, glm::dvec2 degrees);

/// Turns the view where the eye stands.
void lookAround(Camera& camera, glm::dvec2 degrees);

/// Drags the scene at the target's depth by `shift`, in heights of the picture, with y down.
void pan(Camera& camera, glm::dvec2 shift);

/// Scales the distance to `pivot`, which keeps its place in the picture.
void zoomToward(Camera& camera, glm::dvec3 pivot, double factor);

/// By metres to the right, up and forward.
void fly(Camera& camera, glm::dvec3 metres);

} // namespace sward
