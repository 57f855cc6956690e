#pragma once

#include "core/lsystem/habitat.h"
#include "core/lsystem/program.h"
#include "core/plant/figure.h"

namespace sward {

/// How one plant hangs when it lacks water.
struct Wilting {
    const lsys::Program* program;
    std::shared_ptr<const lsys::Habitat> habitat;
    double metres = 1; ///< The length of a unit of the drawing.

    /// Soft shoots bend down, and the leaves droop and brown, each at a thirst of its own. No stem changes its length.
    void apply(Figure& figure, float thirst) const;
};

} // namespace sward
