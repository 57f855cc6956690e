#pragma once

#include "core/lsystem/habitat.h"

namespace sward::lsys {

/// A straight way from the turtle.
struct Stride {
    glm::dvec3 from;
    glm::dvec3 heading;
    glm::dvec3 aside; ///< At a right angle to the heading: the way to go when a surface is met head on.
    double length;
};

/// The stride, turned as little as keeps all of it `clearance` from the ground and the obstacles. It is drawn toward an
/// obstacle that is within `cling`, and cut short if there is no way out.
Stride steered(Stride stride, const Habitat& habitat, double clearance, double cling);

} // namespace sward::lsys
