#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace sward::lsys {

/// Editor help for one element of the rule language.
struct Help {
    std::string_view usage;
    std::string_view description;
};

class Turtle;

/// A module that the turtle executes.
struct TurtleCommand {
    std::string_view name;
    void (*execute)(Turtle& turtle, std::span<const double> parameters);
    Help help;
    bool draws = false;
    /// How many nodes it adds outside a polygon. Nullopt if it affects more than the turtle's state and those nodes.
    std::optional<unsigned> nodes = 0;
};

std::span<const TurtleCommand> turtleCommands();

/// Returns null if the module is not a turtle command.
const TurtleCommand* findTurtleCommand(std::string_view name);

} // namespace sward::lsys
