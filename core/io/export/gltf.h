#pragma once

#include "core/io/export/model.h"

#include <stop_token>

namespace sward {

/// As `.glb`, or as `.gltf` with everything embedded. Throws a `Fault` past a limit.
std::string gltfOf(const Model& model, bool binary, const std::stop_token& stop);

} // namespace sward
