#pragma once

#include "core/lsystem/organs.h"
#include "core/plant/plant_mesh.h"

namespace sward {

/// An organ of unit length, for copying to each place where it grows.
struct OrganMesh {
    std::vector<PlantVertex> vertices;
    std::vector<std::uint32_t> indices;
    bool solid = false;
    float radius = 0; ///< Of a ball around the joint that holds it.
};

OrganMesh buildOrgan(const lsys::Organ& organ);

} // namespace sward
