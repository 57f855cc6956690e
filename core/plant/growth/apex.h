#pragma once

#include "core/lsystem/syntax/program.h"

namespace sward {

/// Returns, for each symbol, whether it is an apex (the growing tip of a shoot): a symbol that leads to a recursive
/// rule that adds modules. A leaf or fruit that only ages or changes into something else is not an apex.
std::vector<bool> findApices(const lsys::Program& program);

} // namespace sward
