#pragma once

#include "core/scene/daylight.h"
#include "render/frame/frame.h"
#include "render/gl/program.h"

namespace sward {

/// Mirrors shaders/lighting/sky_light.glsl.
struct LightUniforms {
    std::array<glm::vec4, 3> skyIrradiance;
    glm::vec3 toSun;
    float sunRadius;
    glm::vec3 sunColour;
    float hazePerMetre;
    glm::vec3 horizonColour;
    float fogPerMetre;
    glm::vec3 groundRadiance;
    float fogBase;
    glm::vec3 cloudSunColour;
    float fogHeight;
    glm::vec2 cloudOffset;
    float cloudCover;
    float overcast;
    float occlusion;
    float stylised;
    glm::vec2 padding{0};
};

/// Provides the light of the sun and the sky to all passes, and fills the background.
class SkyPass {
public:
    SkyPass();

    /// `groundAlbedo` is the mean, which lights things from below.
    void prepare(const Frame& frame, glm::vec3 groundAlbedo);
    const Daylight& light() const { return *light_; }

    /// Draws behind everything drawn so far or, in a deferred frame, into a texture that it binds. `clouds` is the
    /// texture of `CloudPass`.
    void draw(const Frame& frame, GLuint clouds);

private:
    gl::LazyProgram program_{"common/fullscreen.vert", "sky/sky.frag"};
    gl::LazyProgram deferredProgram_{"sky/sky.comp"};
    gl::RenderTexture background_{GL_RGBA16F};
    gl::EmptyVertexArray triangle_;
    gl::Buffer uniforms_;
    gl::Object skyView_;
    gl::Object cloudCoverage_;
    gl::Object hdri_;
    float hdriGain_ = 1; ///< What its texels have been multiplied by.
    Sky sky_;
    std::optional<Daylight> light_;
};

} // namespace sward
