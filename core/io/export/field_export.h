#pragma once

// The grass and the ground that it stands on. These throw a `Fault`.

#include "core/io/export/gltf_builder.h"
#include "core/model/project.h"
#include "core/terrain/height_field.h"

namespace sward {

/// Each layer as crossed quads in still air, merged in chunks that an engine can cull.
void exportGrass(GltfBuilder& gltf, const Project& project, const HeightField& ground, const std::stop_token& stop);

void exportGround(GltfBuilder& gltf, const Project& project, const HeightField& ground);

/// `layer,x,y,z,height`, then one row a plant.
std::string rootsAsCsv(const Project& project, const HeightField& ground, const std::stop_token& stop);

} // namespace sward
