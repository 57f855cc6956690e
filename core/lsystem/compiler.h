#pragma once

#include "core/lsystem/program.h"

#include <memory>

namespace sward::lsys {

/// Compiles rule text. An error of syntax hides only the rest of its own statement.
Checked<std::shared_ptr<const Program>> compile(std::string_view text);

} // namespace sward::lsys
