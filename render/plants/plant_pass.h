#pragma once

#include "render/plants/gpu_morpher.h"
#include "render/plants/plant_rasteriser.h"

namespace sward {

/// Draws the plants and their shadows. Plants that share a mesh and a LOD are instanced, each with its own progress
/// through the keyframes.
class PlantPass {
public:
    void precompile(const ComputeRasteriser& rasteriser) { rasteriser_.precompile(rasteriser); }
    /// Culls and selects LODs for the camera and for each shadow cascade.
    /// It needs no OpenGL context.
    void cull(const Frame& frame, const Cascades& cascades, std::span<const GrassField> speciesFields);
    void upload(const Frame& frame);

    /// What the last `cull` collected, before culling.
    const CullItems& plants() const { return collector_.items(); }

    /// Draws what the `ComputeRasteriser` can, in a deferred frame. The two functions below draw the rest.
    void rasterise(ComputeRasteriser& rasteriser);
    bool isAllDeferred() const { return groups_.empty(); }
    void drawShadows(const Frame& frame, int cascade);
    void draw(const Frame& frame, bool multisampled);
    /// Adds up every layer of triangles on black, hidden and transparent parts too.
    void drawOverdraw(const Frame& frame);
    std::vector<glm::vec3> readVertices(const PosedMesh& posed) { return morpher_.readVertices(posed, cache_); }

private:
    void bindInstances() const;
    void drawView(const Frame& frame, int cascade, bool multisampled);
    void drawMeshes(const Frame& frame, const DrawGroup& group, bool multisampled);
    void drawBatch(const DrawGroup& group, const MeshBatch& batch);
    void drawImpostors(const DrawGroup& group);

    gl::LazyProgram meshes_{"plants/plant.vert", "plants/plant.frag"};
    gl::LazyProgram opaqueShadows_{"plants/plant.vert"};
    gl::LazyProgram alphaTestedShadows_{"plants/plant.vert", "plants/alpha_test.frag"};
    gl::LazyProgram impostors_{"plants/impostor.vert", "plants/impostor.frag"};
    gl::LazyProgram impostorShadows_{"plants/impostor.vert", "plants/impostor_shadow.frag"};
    gl::IndexBuffer quads_;
    InstanceCollector collector_;
    PlantGpuCache cache_;
    GpuMorpher morpher_;
    PlantRasteriser rasteriser_;

    FlatArray<InstanceData> instances_;
    gl::Buffer instanceBuffer_;
    gl::Buffer drawUniforms_;
    std::vector<DrawGroup> groups_; ///< Those that `rasteriser_` does not draw.

    std::weak_ptr<const Highlight> highlight_;
    gl::Buffer highlightBuffer_;
};

} // namespace sward
