#pragma once

#include "render/frame/frame.h"
#include "render/gl/program.h"

namespace sward {

/// Layout of the cascaded shadow maps: square regions in the sun's view, finest first. Mirrors
/// shaders/lighting/cascades.glsl.
struct Cascades {
    static constexpr int none = -1; ///< As `CascadeUniform`, selects the camera.

    struct Region {
        glm::vec2 corner{0};
        float inverseWidth = 0;
        float texelSize = 0; ///< In metres.
    };

    glm::mat4 toSunView{1}; ///< x and y in metres; depth from 0 to 1 toward the sun.
    std::array<Region, grassCascade + 1> regions;
    int count = 0;
    float depthRange = 1;
    float grassRange = 0;
    float padding = 0;

    Cascades(const Frame& frame, glm::vec3 toSun);

    glm::vec3 toSun() const { return glm::vec3(glm::transpose(toSunView)[2]) * depthRange; }
    int layers() const { return count + (grassRange > 0 ? 1 : 0); }

private:
    void placeCascades(const Frame& frame, const Bounds& casters, const glm::mat4& sunView);
    /// Returns the bounds of the grass that casts shadows.
    Bounds placeGrassMap(const Frame& frame, const glm::mat4& sunView);
};

/// The sun's shadow maps: a texture array with one layer per cascade, and one more for the nearby grass.
class ShadowMaps {
public:
    /// Binds the layout, which culling needs before the maps are drawn.
    void prepare(const Cascades& cascades);
    /// Calls `drawCasters` for each cascade and for `grassCascade`, then binds the maps for sampling.
    void draw(const Cascades& cascades, int size, const std::function<void(int cascade)>& drawCasters);
    /// The same for the casters of the compute rasteriser. If `isDrawn`, they are added to those of `draw`.
    void rasterise(const Cascades& cascades, int size, bool isDrawn, const std::function<void()>& drawCasters);

private:
    struct Maps {
        gl::Object texture;
        glm::ivec3 size{0};

        /// Returns whether it has made a new texture.
        bool reserve(GLenum format, int side, int layers);
    };

    gl::LazyProgram clear_{"raster/clear_shadows.comp"};
    gl::Object target_ = gl::makeFramebuffer();
    Maps depths_;
    Maps depthBits_;
    gl::Object depthBitsAsFloats_;
    /// Bound while the maps are drawn, since the casters' vertex shaders also declare them.
    gl::Object placeholder_ = gl::makeTextureArray(GL_R32F, glm::ivec3(1), 1);
    gl::Buffer uniforms_;
};

} // namespace sward
