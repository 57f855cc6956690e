#pragma once

#include "core/look/shape.h"
#include "core/plant/figure.h"

namespace sward {

/// Levels of detail below the full mesh that the viewport draws. Exports may go on to the coarsest.
inline constexpr int coarserLevels = 2;
inline constexpr int coarsestLevel = 4;

/// One key for a level of detail, from 1 on. Of what is too small to see there, a share is kept and enlarged so that it
/// covers as much as all did (Cook and others, 2007); the rest has no size. `shapes` are by organ.
Spans thinned(std::span<const Part> parts, const Spans& key, std::span<const ShapePointer> shapes, int level);

} // namespace sward
