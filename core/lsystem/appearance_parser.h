#pragma once

#include "core/lsystem/token_cursor.h"

namespace sward::lsys {

/// The options of organs, or else of materials.
std::vector<Help> optionHelp(bool ofOrgans);

/// `= (0, 1), (1, 0.2)`
Curve parseCurve(TokenCursor& tokens, std::string_view name);

/// `= (color: "#6b5138")`
Material parseMaterial(TokenCursor& tokens, std::string_view name, Diagnostics& warnings);

/// `= leaf(length: 0.09, material: green)`
Organ parseOrgan(TokenCursor& tokens, std::string_view name, const Program& program, Diagnostics& warnings);

/// Finds the organ's material, and checks its card's module, once all the rules are read.
void resolveOrgan(Organ& organ, const Program& program);

} // namespace sward::lsys
