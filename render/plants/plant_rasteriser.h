#pragma once

#include "render/frame/compute_rasteriser.h"
#include "render/plants/mesh_pool.h"
#include "render/plants/plant_draw.h"
#include "render/plants/plant_gpu_cache.h"

namespace sward {

/// Draws plants with the `ComputeRasteriser`: one dispatch for each texture, and one for all impostors.
class PlantRasteriser {
public:
    void precompile(const ComputeRasteriser& rasteriser) {
        rasteriser.precompile(meshes_);
        rasteriser.precompile(impostors_);
    }
    /// Takes those of the groups that it can draw, which in a forward frame is none.
    void prepare(const Frame& frame, std::vector<DrawGroup>& groups, PlantGpuCache& cache);
    /// The instances and the highlight must be bound.
    void draw(ComputeRasteriser& rasteriser, PlantGpuCache& cache);

private:
    struct Dispatch {
        bool castsShadows;
        bool isImpostor;
        TexturePointer texture;
        glm::uvec2 range; ///< Of its draws.
        std::size_t triangles = 0;
    };

    template <class Draw>
    using Bin = std::pair<Dispatch, std::vector<Draw>>;

    template <class Draw>
    static void add(std::vector<Bin<Draw>>& bins, const Draw& draw, const TexturePointer& texture,
                    std::size_t triangles);
    template <class Draw>
    void upload(const std::vector<Bin<Draw>>& bins, gl::Buffer& buffer);

    gl::LazyProgram meshes_{"plants/plant.comp"};
    gl::LazyProgram impostors_{"plants/impostor.comp"};
    MeshPool pool_;
    gl::Buffer meshDraws_;
    gl::Buffer impostorDraws_;
    std::vector<Dispatch> dispatches_;
};

} // namespace sward
