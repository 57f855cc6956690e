#pragma once

#include "core/plant/mesh/thinning.h"
#include "render/frame/shadow_maps.h"
#include "render/plants/instance_collector.h"

namespace sward {

inline constexpr int impostorLod = viewportLods + 1;

/// A contiguous range of instances that shares a mesh, a LOD and a view.
struct DrawGroup {
    const MeshPointer* mesh;
    int lod;     ///< 0 is the full mesh.
    int cascade; ///< `Cascades::none` for the camera.
    std::size_t first = 0;
    std::size_t count = 0;

    /// Not for an impostor.
    const MeshPointer& meshAtLod() const { return lod == 0 ? *mesh : (*mesh)->lods[static_cast<std::size_t>(lod - 1)]; }
};

/// Culls the plants and selects their LODs, for the camera and for each shadow cascade. The groups are in the order of
/// their LODs, and index `instances`, which is filled.
std::vector<DrawGroup> cullPlants(const Frame& frame, const Cascades& cascades, const CullItems& plants,
                                  FlatArray<InstanceData>& instances);

} // namespace sward
