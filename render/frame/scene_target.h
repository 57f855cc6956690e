#pragma once

#include "render/frame/compute_rasteriser.h"

#include <algorithm>
#include <array>

namespace sward {

/// What the scene is drawn into: linear HDR colour, depth, and for the ambient occlusion a normal with the ambient
/// share of the colour.
class SceneTarget {
public:
    /// Each has what those before it have. The G-buffer is the rasteriser's.
    enum class Contents { Colour, Normals, GBuffer };

    explicit SceneTarget(ComputeRasteriser& rasteriser) : rasteriser_(rasteriser) {}

    void precompile();

    /// Binds the target and, without a G-buffer, clears its depth. The sample count
    /// may be lower than requested.
    void begin(glm::ivec2 size, int samples, Contents contents);
    /// With a G-buffer, this must come before anything is drawn with forward shading. It can be called again.
    void beginForward();
    /// What is blended over the scene must leave the normals alone.
    void endOpaque() const { glNamedFramebufferDrawBuffer(drawFramebuffer(), GL_COLOR_ATTACHMENT0); }

    bool isMultisampled() const { return samples_ > 1; }

    /// Lights the G-buffer, and resolves multisampling into the textures. A pixel's depth is that of one of its
    /// samples.
    void resolve();
    /// Binds the colours and the depths so far, for a pass that reads them while it draws.
    void bindCopy(GLuint colourUnit, GLuint depthUnit);
    GLuint colours() const { return textures_[Colour].name(); }
    GLuint normals() const { return textures_[Normals].name(); }
    GLuint depths() const { return textures_[Depth].name(); }

private:
    enum Attachment { Colour, Normals, Depth };

    void allocate(glm::ivec2 size);
    void lightGBuffer();
    bool hasNormals() const { return contents_ >= Contents::Normals; }
    bool hasGBuffer() const { return contents_ == Contents::GBuffer; }
    GLuint drawFramebuffer() const { return (isMultisampled() ? multisampled_ : resolved_).name(); }

    ComputeRasteriser& rasteriser_;
    bool hasForwardSamples_ = false;
    glm::ivec2 size_{0};
    int samples_ = 0;
    Contents contents_ = Contents::Colour;
    std::array<gl::Object, 3> textures_;
    std::array<gl::Object, 3> multisampledTextures_;
    std::array<gl::Object, 3> copies_; ///< Only without multisampling.
    gl::Object multisampled_;
    gl::Object resolved_;
    gl::LazyProgram lighting_{"lighting/deferred.comp"};
};

} // namespace sward
