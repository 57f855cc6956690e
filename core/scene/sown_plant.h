#pragma once

#include "core/base/hash.h"
#include "core/grass/tuft.h"
#include "core/plant/plant_mesh.h"

namespace sward {

/// What stands at a root of a layer that has a species in place of grass.
struct SownPlant {
    std::size_t variant;
    float rotation; ///< In radians.
    float height;

    SownPlant(const GrassLayer& layer, const Root& root, std::size_t variants)
        : variant(combine32(root.key, 20) % variants), rotation(glm::two_pi<float>() * draw32(root.key, 21)),
          height(Tuft(layer, root).height) {}

    float scaleOf(const PlantMesh& adult) const {
        return height / std::max(adult.reach.max.y, 0.1F * adult.reach.radius() + 1e-9F);
    }
};

} // namespace sward
