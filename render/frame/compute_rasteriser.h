#pragma once

#include "render/gl/program.h"

#include <array>
#include <functional>

namespace sward {

/// Mirrors shaders/raster/target.glsl.
struct RasterUniforms {
    glm::vec4 sampleX{0.5F};
    glm::vec4 sampleY{0.5F};
    glm::ivec2 size{0};
    int samples = 1;
    std::uint32_t writesIds = 0;
};

/// The targets of the compute shaders that rasterise plants, grass and terrain: see shaders/raster. Foliage, with its
/// thin, alpha-tested and mostly hidden triangles, is the worst case for a GPU's own rasteriser.
class ComputeRasteriser {
public:
    enum class Stage { Shadows, Visibility, Resolve };

    static bool canDraw(glm::ivec2 size, int samples);

    /// `draw` calls `dispatch` for everything in the view, in the same order each time.
    void drawShadowMaps(int side, const std::function<void()>& draw);
    /// Takes its sample positions from the bound framebuffer.
    void drawGBuffer(glm::ivec2 size, const std::function<void()>& draw);

    bool drawsShadows() const { return stage_ == Stage::Shadows; }
    bool resolves() const { return stage_ == Stage::Resolve; }
    /// What the program's variant must define.
    std::string_view macro() const { return macroOf(stage_); }
    std::string_view macroOf(Stage stage) const;
    /// Starts to compile the program's variants for all stages.
    void precompile(gl::LazyProgram& program) const;
    /// Runs the program in use. `triangles` is the most that there can be, and the shader gets `arguments` as
    /// `dispatch.zw`.
    void dispatch(std::size_t triangles, glm::uvec2 arguments = {0, 0});

    /// Fills the bound framebuffer's depths where a pixel is fully covered, so that nothing is shaded behind it.
    void copyDepths();
    GLuint gBuffer() const { return gBuffer_.name(); }
    /// Those of the last `drawGBuffer`. Stalls on the GPU.
    std::uint32_t readTriangleCount() const;

private:
    void clear(std::size_t words);
    void runStage(Stage stage, const std::function<void()>& draw);

    gl::LazyProgram clear_{"raster/clear.comp"};
    gl::LazyProgram copy_{"common/fullscreen.vert", "raster/copy_depths.frag"};
    gl::EmptyVertexArray triangle_;
    bool hasWideAtomics_ =
        epoxy_has_gl_extension("GL_ARB_gpu_shader_int64") && epoxy_has_gl_extension("GL_NV_shader_atomic_int64");
    Stage stage_ = Stage::Shadows;
    std::size_t nextId_ = 1;
    RasterUniforms uniforms_;
    gl::Buffer uniformBuffer_;
    gl::Buffer target_;
    gl::Object gBuffer_; ///< With 2 x 2 texels for a pixel.
    glm::ivec2 gBufferSize_{0};
};

} // namespace sward
