#pragma once

#include "core/edit/handles.h"

namespace sward {

/// Moves, turns and scales some plants together. It lies on the ground, as they stay on it.
struct Gizmo {
    glm::dvec2 centre{0};
    double radius; ///< Of its ring.
    Handle free;
    Handle alongX;
    Handle alongZ;
    Handle turn;
    Handle scale;

    /// `plants` are indices, and there is at least one. They stay within `ground`.
    Gizmo(const Project& project, const std::vector<std::size_t>& plants, const Rectangle& ground,
          const std::function<double(glm::dvec2 centre)>& radiusAt);
};

/// Shifts them by as much of `shift` as keeps them all within `ground`.
void movePlants(Project& project, const std::vector<std::size_t>& plants, glm::dvec2 shift, const Rectangle& ground);

} // namespace sward
