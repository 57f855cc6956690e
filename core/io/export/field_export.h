#pragma once

#include "core/grass/grass_field.h"
#include "core/io/export/gltf_builder.h"

#include <stop_token>

namespace sward {

// These throw a `Fault` past a limit. Hidden layers are left out.

/// As crossed quads or blades, in merged chunks. With no `time` it is full-grown.
void exportGrass(GltfBuilder& gltf, const Project& project, const GroundPointer& ground, std::optional<double> time,
                 const std::stop_token& stop);

void exportGround(GltfBuilder& gltf, const Project& project, const GroundPointer& ground);

std::string rootsAsCsv(const Project& project, const GroundPointer& ground, const std::stop_token& stop);

} // namespace sward
