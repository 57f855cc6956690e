#pragma once

#include "core/lsystem/token_cursor.h"

namespace sward::lsys {

inline constexpr auto materialOptions = std::to_array<Help>({{"color", R"(The colour, as "#rrggbb")"}});

inline constexpr auto organOptions = std::to_array<Help>({
    {"length", "Metres from stalk to tip, at scale 1"},
    {"width", "Metres across, at scale 1"},
    {"fold", "Degrees by which each half rises from the midrib"},
    {"droop", "Degrees by which the midrib bends from stalk to tip"},
    {"material", "The material that it always has, whatever the turtle's is"},
});

/// `= (0, 1), (1, 0.2)`
Curve parseCurve(TokenCursor& tokens, std::string_view name);

/// `= (color: "#6b5138")`
Material parseMaterial(TokenCursor& tokens, std::string_view name, Diagnostics& warnings);

/// `= leaf(length: 0.09, material: green)`
Organ parseOrgan(TokenCursor& tokens, std::string_view name, const Program& program, Diagnostics& warnings);

} // namespace sward::lsys
