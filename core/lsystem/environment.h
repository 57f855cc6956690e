#pragma once

#include "core/lsystem/habitat.h"
#include "core/lsystem/memory.h"
#include "core/lsystem/program.h"

#include <map>
#include <memory>

namespace sward::lsys {

/// What the outside gives to one step.
struct Conditions {
    std::optional<std::uint64_t> seed; ///< In place of the rules' own.
    std::map<std::string, double>
        values; ///< For params, `water` and `light`. Names that the rules lack are passed over.
    std::string table;
    double scale = 1; ///< What `height:` multiplies the drawing by, for queries.
    double water = 1; ///< This and the next multiply what `values` give.
    double light = 1;
    std::shared_ptr<const Habitat> habitat; ///< With none, the plant stands alone on level ground.
    bool keyed = false;                     ///< Modules get their keys even if the rules draw no random numbers.

    bool operator==(const Conditions&) const = default;
};

struct TurtleSettings {
    double angle = 90;
    double step = 1;
    double width = 0.1;
    glm::dvec3 tropism{0, -1, 0}; ///< Of unit length, or zero.
    double tropismStrength = 0;
    double cling = 0; ///< In metres.
};

/// What `thickness: pipe` multiplies the trunk's width by, and the pace at which stems thin toward the tips.
struct Pipe {
    double girth = 1;
    double taper = 1;
};

/// A program with its names and settings worked out for one step.
struct Environment {
    const Program* program = nullptr;
    int generation = 0;
    std::uint64_t seed = 1;
    std::size_t table = 0;
    double scale = 1;
    std::vector<double> globals;
    TurtleSettings turtle;
    int steps = 5;
    std::optional<double> height;
    std::optional<Pipe> pipe;
    double shed = 0;
    double light = 1;
    std::shared_ptr<const Habitat> habitat; ///< Never null.
    std::optional<std::size_t> decomposeDepth, interpretDepth;
    /// Null if there are no variables. Blocks write to it, so each derivation and drawing binds its own.
    std::shared_ptr<Memory> memory;
};

/// The variables start as a copy of `memory`, or without it at their first values.
Result<Environment> bind(const Program& program, const Conditions& conditions, int generation,
                         const Memory* memory = nullptr);

} // namespace sward::lsys
