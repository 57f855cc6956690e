#pragma once

#include "core/io/export/exporter.h"
#include "core/io/export/gltf_builder.h"
#include "core/terrain/ground.h"

namespace sward {

/// Adds the project's plants, still or growing. Those that look the same share a mesh. Throws a `Fault`.
void exportPlants(GltfBuilder& gltf, const Project& project, const GroundPointer& ground, const ExportOptions& options);

} // namespace sward
