#pragma once

#include "core/lsystem/rewrite/environment.h"
#include "core/lsystem/rewrite/word.h"
#include "core/lsystem/syntax/limits.h"
#include "core/lsystem/turtle/skeleton.h"

namespace sward::lsys {

class LightGrid;

/// Applies the `interpret` rules and runs the turtle. `withModuleTables` fills `firstNode` and `turtleNode`.
Result<Skeleton> buildSkeleton(const Word& word, const Environment& environment, const Budget& budget,
                               bool withModuleTables = false, DerivationTrace* trace = nullptr);

/// The turtle's position and heading on reaching each module. Positions include the plant's scale.
struct TurtleQueries {
    FlatArray<glm::dvec3> positions;
    FlatArray<glm::dvec3> headings; ///< Empty unless there is a `?H`.
    std::shared_ptr<const LightGrid> lightGrid;
    std::optional<Skeleton> skeleton; ///< With its module tables. Only `queryTurtleWithSkeleton` sets it.
};

/// Throws `Error`.
TurtleQueries queryTurtle(const Word& word, const Environment& environment, const Budget& budget, bool withLight);

/// What `buildSkeleton` and the next step's rules need, from one run of the turtle. Returns nullopt if those rules read
/// no light, or if the skeleton depends on the answers. Throws `Error`.
std::optional<TurtleQueries> queryTurtleWithSkeleton(const Word& word, const Environment& environment,
                                                     const Budget& budget);

} // namespace sward::lsys
