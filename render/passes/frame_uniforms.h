#pragma once

#include "render/frame.h"

namespace sward {

/// The texture units that the shaders name.
enum TextureUnit : unsigned {
    GroundUnit = 0,
    ShadowUnit = 1,
    PassUnit = 2,
    WindUnit = 3,
    TrampleUnit = 4,
    ClusterWindUnit = 5
};

/// Mirrors shaders/common/frame.glsl.
struct FrameUniforms {
    glm::mat4 viewProjection;
    glm::mat4 toShadow{1};
    glm::mat4 cameraAxes;
    std::array<glm::vec4, 4> sidePlanes;
    glm::vec4 groundExtent;
    glm::vec3 eye;
    float focalLength;
    glm::vec3 toSun;
    float hazeDistance;
    glm::vec2 pictureSize;
    float windPhase;
    float shadowTexel = 0;

    explicit FrameUniforms(const Frame& frame);

private:
    void fitShadow(const Frame& frame);
};

} // namespace sward
