#pragma once

#include "core/lsystem/environment.h"
#include "core/lsystem/skeleton.h"

namespace sward {

/// By piece: the first stem that lies just where it does, which is mostly itself; `noPiece` if it is no visible stem.
std::vector<std::uint32_t> originalsOf(const Skeleton& skeleton);

/// By piece: a stem's radius at its base. Of stems that lie in one place the first has the widest, and the rest none.
std::vector<float> radiiOf(const Skeleton& skeleton, const std::optional<lsys::Pipe>& pipe);

} // namespace sward
