#pragma once

#include "core/scene/scene.h"

namespace sward {

/// The index of the plant that `ray` points at. A ray that slips between twigs still finds the plant that it passes
/// nearest to, within `slack` radians.
std::optional<std::size_t> pickPlant(const Scene& scene, const Ray& ray, float slack);

} // namespace sward
