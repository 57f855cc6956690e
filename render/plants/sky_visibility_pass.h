#pragma once

#include "render/gl/program.h"
#include "render/plants/instance_collector.h"
#include "render/plants/leaf_samples.h"

namespace sward {

/// Mirrors shaders/lighting/foliage_grid.glsl.
struct FoliageGrid {
    glm::vec3 corner{0};
    float voxelWidth = 1;
    glm::vec3 size{1};
    float voxelHeight = 1;
    glm::vec3 foliageAlbedo{0};
    float padding = 0;

    glm::ivec3 voxels() const { return glm::round(size / glm::vec3(voxelWidth, voxelHeight, voxelWidth)); }
    bool operator==(const FoliageGrid&) const = default;
};

/// Computes how much of the sky the crowns leave to each place among and under them, on a voxel grid. Wind is ignored,
/// so it does the work again only when plants change, or the camera moves far in a wood.
class SkyVisibilityPass {
public:
    void compute(const Frame& frame, const CullItems& plants);

private:
    struct GpuLeaves {
        LeafSamples samples;
        gl::Buffer buffer;
    };

    /// Consecutive plants in `instances_` that share a mesh.
    struct Group {
        const GpuLeaves* leaves;
        std::size_t count;
        float radius; ///< Of the largest.

        bool operator==(const Group&) const = default;
    };

    const GpuLeaves& leavesOf(const MeshPointer& mesh);
    void splat(const FoliageGrid& grid);
    void trace(const FoliageGrid& grid, bool hasLeaves);

    gl::LazyProgram clear_{"plants/clear_foliage.comp"};
    gl::LazyProgram splat_{"plants/splat_foliage.comp"};
    gl::LazyProgram convert_{"plants/foliage_density.comp"};
    gl::LazyProgram trace_{"plants/sky_visibility.comp"};
    std::map<std::weak_ptr<const PlantMesh>, GpuLeaves, std::owner_less<>> leaves_;
    gl::Buffer uniforms_;
    gl::Buffer instanceBuffer_;
    glm::ivec3 voxels_{0};
    gl::Object sums_;
    gl::Object densities_;
    gl::Object visibilities_;
    // What `visibilities_` was computed from:
    std::optional<FoliageGrid> grid_;
    std::vector<Group> groups_;
    std::vector<InstanceData> instances_;
};

} // namespace sward
