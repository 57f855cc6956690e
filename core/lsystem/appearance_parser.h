#pragma once

#include "core/lsystem/token_cursor.h"

namespace sward::lsys {

/// `= (color: "#6b5138")`
Material parseMaterial(TokenCursor& tokens, std::string_view name, Diagnostics& warnings);

/// `= leaf(length: 0.09, material: green)`
Organ parseOrgan(TokenCursor& tokens, std::string_view name, const Program& program, Diagnostics& warnings);

} // namespace sward::lsys
