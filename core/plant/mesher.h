#pragma once

#include "core/base/result.h"
#include "core/lsystem/organs.h"
#include "core/plant/plant_mesh.h"

namespace sward {

inline constexpr std::size_t maxTriangles = 50'000'000;

/// Builds one mesh that can take every pose in `keys`. It is measured, and refused, before its memory is taken.
Result<PlantMesh> buildMesh(std::span<const Part> parts, std::span<const Spans> keys,
                            std::span<const lsys::Organ> organs, std::size_t triangleLimit = maxTriangles);

} // namespace sward
