#pragma once

#include "core/base/result.h"
#include "core/look/wardrobe.h"
#include "core/plant/plant_mesh.h"

namespace sward {

inline constexpr std::size_t maxTriangles = 50'000'000;

/// Builds one mesh that can take every pose in `keys`. It is measured, and refused, before its memory is taken.
/// `coarseness` takes sides, rings and rows away.
Result<PlantMesh> buildMesh(std::span<const Part> parts, std::span<const Spans> keys, Wardrobe& wardrobe,
                            std::size_t triangleLimit = maxTriangles, int coarseness = 0);

/// By organ; null for one that no part is.
std::vector<ShapePointer> organShapesOf(std::span<const Part> parts, Wardrobe& wardrobe, int coarseness = 0);

} // namespace sward
