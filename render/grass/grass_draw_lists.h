#pragma once

#include "render/frame/compute_rasteriser.h"
#include "render/grass/layer_view.h"

namespace sward {

/// A blade or tuft as written by the compute pass. Mirrors the struct in shaders/grass/layer.glsl.
struct GpuGrassInstance {
    glm::vec3 root;
    float height;
    std::uint32_t rootColourAndArea;
    std::uint32_t tipColourAndGust;
    std::uint32_t facingAndLight;
    std::uint32_t tilt; ///< Two half floats, as is `curve`.
    std::uint32_t curve;
    std::uint32_t normal;
    float width;
    std::uint32_t key;
};

/// An indirect draw, and the range of instances that it draws. Mirrors shaders/grass/layer.glsl.
struct DrawCommand {
    GLuint indexCount = 0;
    GLuint batchCount = 0;
    std::array<GLuint, 3> unused{};
    GLuint count = 0;
    GLuint first = 0;
    GLuint capacity = 0;
};

/// One layer's visible instances, with an indirect draw command per LOD, and one for the shadow map. Drawing needs no
/// readback.
class GrassDrawLists {
public:
    /// Empties the lists, reserves that many instances for each, and binds the buffers for a compute shader.
    void reset(const LayerUniforms& layer, std::array<std::size_t, grassListCount> capacities);
    /// Sorts front to back, or back to front for blending.
    void sort(const gl::Program& sorter);
    /// Draws with the currently bound program.
    void draw(bool castsShadows) const;
    /// The same, with a program of the compute rasteriser.
    void rasterise(ComputeRasteriser& rasteriser, std::size_t layer) const;
    /// Returns the instances in draw order. Stalls on the GPU.
    std::vector<GpuGrassInstance> readBack() const;

    std::size_t bytes() const { return instances_.bytes() + order_.bytes() + buckets_.bytes(); }

private:
    struct LodMesh {
        GLuint vertices = 0; ///< Per instance: an odd number for a blade, or four per quad.
        gl::IndexBuffer batch;
    };

    static void buildLodMesh(LodMesh& mesh, GLuint vertices);
    void bind() const;

    gl::Buffer instances_;
    gl::Buffer commandBuffer_;
    gl::Buffer order_;
    gl::Buffer buckets_;
    std::array<LodMesh, grassListCount> lodMeshes_;
    std::array<DrawCommand, grassListCount> commands_;
    bool sorted_ = false;
};

} // namespace sward
