#pragma once

#include "core/lsystem/help.h"

#include <span>
#include <string_view>

namespace sward::lsys {

class Turtle;

/// A module that the turtle obeys.
struct Command {
    std::string_view name;
    void (*obey)(Turtle& turtle, std::span<const double> parameters);
    Help help;
    bool draws = false;
};

std::span<const Command> commands();

/// Null if the turtle passes over the module.
const Command* findCommand(std::string_view name);

} // namespace sward::lsys
