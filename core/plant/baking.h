#pragma once

#include "core/look/wardrobe.h"
#include "core/plant/plant_mesh.h"

namespace sward {

/// A plant from all sides, for one quad to stand in for it. shaders/plants/impostor.vert mirrors the layout.
struct Impostor {
    static constexpr int tileSide = 80;
    static constexpr int turns = 4;   ///< Across: from +Z, and on toward +X.
    static constexpr int heights = 3; ///< Down: from the side, from 40° and from 80° above it.

    Texture atlas;
    /// The upright cylinder on the root that holds the plant.
    float radius = 0;
    float top = 0;
    float translucency = 0;
};

Impostor bakeImpostor(const PlantMesh& mesh, float key);

/// Nothing if it covers nothing, seen from above the turtle's back.
std::optional<BakedCard> bakeCard(const PlantMesh& mesh);

} // namespace sward
