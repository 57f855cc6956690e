#pragma once

#include "core/grass/grass_field.h"
#include "render/frame.h"
#include "render/gl/program.h"
#include "render/passes/paint_pool.h"

namespace sward {

/// Scatters each layer's visible grass in a compute shader, and draws it without reading anything back.
class GrassPass {
public:
    GrassPass();

    /// Evaluates the wind, and scatters.
    void prepare(const Frame& frame);
    void draw(bool multisampled) const;

    /// The root and height of each tuft of a layer that the last frame drew. This waits for the GPU.
    std::vector<glm::vec4> readTufts(std::size_t layer) const;

    std::size_t uploadedBytes() const { return paint_.uploadedBytes(); }

private:
    struct Sighting;

    struct LayerBuffers {
        gl::Buffer uniforms;
        gl::Buffer tufts;
        gl::Buffer command;
        std::uint32_t quads = 1;
    };

    void blowWind(const Wind& wind);
    void scatter(const Sighting& sighting, LayerBuffers& buffers);

    gl::Program windProgram_{"grass/wind.comp"};
    gl::Program scatterProgram_{"grass/scatter.comp"};
    gl::Program program_{"grass/grass.vert", "grass/grass.frag"};
    gl::Object vertexArray_ = gl::makeVertexArray();
    gl::Object atlas_;
    gl::Object wind_;
    gl::Buffer windModes_;
    gl::Buffer patches_;
    gl::Buffer areas_;
    PaintPool paint_;
    std::vector<LayerBuffers> layers_;
};

} // namespace sward
