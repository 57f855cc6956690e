#pragma once

#include "core/lsystem/program.h"

#include <memory>

namespace sward::lsys {

/// Compiles rule text. Each statement reports its first error, so one fault does not hide the others.
Checked<std::shared_ptr<const Program>> compile(std::string_view text);

} // namespace sward::lsys
