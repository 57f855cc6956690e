#pragma once

#include "core/scene/daylight.h"
#include "render/frame.h"

namespace sward {

/// The texture units that the shaders name.
enum TextureUnit : unsigned {
    GroundUnit = 0,
    ShadowUnit = 1,
    PassUnit = 2,
    WindUnit = 3,
    TrampleUnit = 4,
    ClusterWindUnit = 5,
    NormalsUnit = 6,
    LaterColoursUnit = 7,
    LaterNormalsUnit = 8,
    SiteUnit = 9,
};

/// The squares that the shadow maps cover, as the sun sees them, from the finest on.
struct Cascades {
    static constexpr int most = 4;
    /// The uniform of shaders/common/casting.glsl, and its value for the camera.
    static constexpr int location = 8;
    static constexpr int none = -1;

    struct Square {
        glm::vec2 corner{0};
        float perMetre = 0;
        float texel = 0; ///< In metres.
    };

    glm::mat4 toSunView{1}; ///< Metres across, and depth from 0 to 1 toward the sun.
    std::array<Square, most> squares;
    int count = 0;
    int soft = 0;
    glm::vec2 padding{0};

    Cascades(const Frame& frame, glm::vec3 toSun);
};

/// Mirrors shaders/common/frame.glsl.
struct FrameUniforms {
    glm::mat4 viewProjection;
    glm::mat4 cameraAxes;
    std::array<glm::vec4, 4> sidePlanes;
    glm::vec4 groundExtent;
    glm::vec3 eye;
    float focalLength;
    glm::vec3 toSun;
    float hazePerMetre;
    glm::vec3 sunColour;
    float windPhase;
    glm::vec3 horizonColour;
    float windLoop;
    glm::vec3 zenithColour;
    float cloudiness;
    glm::vec3 lightFromAbove;
    Style style;
    glm::vec3 lightFromBelow;
    int showsGrid;
    glm::vec2 pictureSize;
    float showsSite;
    float padding = 0;
    Cascades cascades;

    explicit FrameUniforms(const Frame& frame) : FrameUniforms(frame, Daylight(frame.scene.sky())) {}

private:
    FrameUniforms(const Frame& frame, const Daylight& light);
};

} // namespace sward
