#pragma once

#include "core/io/export/cast.h"
#include "core/io/export/turf.h"

namespace sward {

/// A scene within its budget: the ground takes what it needs, plants their share of the rest, and grass what is left.
struct SceneParts {
    /// Of the budget, in a scene that has grass too.
    static constexpr double plantsShare = 0.55;

    Model ground;
    Cast cast;
    std::vector<Turf> turfs;

    /// It takes the job to `end`, as a share of the whole. Throws if there is nothing at all.
    SceneParts(ExportJob& job, Allowance allowance, Detail detail, Turfing turfing, double end);
};

} // namespace sward
