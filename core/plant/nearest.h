#pragma once

#include "core/plant/kinship.h"
#include "core/plant/plant_mesh.h"

namespace sward {

// The nearest-vertex mode. The GPU does the same in render/plants/morpher.h; this serves exports and figures.

/// By limb. A polygon arrives only if all of it is new.
std::vector<Fate> fatesOf(const Kinship& kinship);
/// The mesh that turns one still into another.
PlantMesh turnBetween(const PlantMesh& from, const PlantMesh& to);

/// By vertex: the way from where the keys have it to its nearest vertex, at the step's start if it arrives and at its
/// end if it leaves.
std::vector<glm::vec3> detoursOf(const PlantMesh& mesh);
/// The vertices at `progress`, in either mode.
FlatArray<PosedVertex> verticesAt(const PlantMesh& mesh, float progress);

} // namespace sward
