#pragma once

#include "core/base/hash.h"
#include "core/lsystem/help.h"

#include <glm/glm.hpp>

#include <span>
#include <string_view>

namespace sward::lsys {

/// The random numbers of one module for one purpose.
struct Dice {
    std::uint64_t key = 0;
    std::uint64_t seed = 0;
    std::uint64_t thrown = 0;

    double roll() { return unit64(combine64(key, thrown++)); }
};

/// A function that expressions can call.
struct Builtin {
    std::string_view name;
    std::size_t fewestArguments;
    std::size_t mostArguments;
    double (*apply)(std::span<const double> arguments, Dice& dice);
    Help help;
    bool random = false;
};

std::span<const Builtin> builtins();

/// A smooth curve through `points` that never overshoots them, and is level beyond the ends.
double evaluateCurve(std::span<const glm::dvec2> points, double x);

} // namespace sward::lsys
