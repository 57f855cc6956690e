// What every pass knows about the frame. render/passes/frame_uniforms.h mirrors it.
layout(std140, binding = 0) uniform Frame {
    mat4 viewProjection;
    mat4 cameraAxes;    // Right, up and back.
    vec4 sidePlanes[4];
    vec4 groundExtent;  // The least x and z, then the greatest.
    vec3 eye;
    float focalLength;  // In pixels.
    vec3 toSun;
    float hazePerMetre;
    vec3 sunColour;
    float windPhase;
    vec3 horizonColour;
    float windLoop;
    vec3 zenithColour;
    float cloudiness;
    vec3 lightFromAbove;
    uint style;
    vec3 lightFromBelow;
    bool showsGrid;
    vec2 pictureSize;
    float showsSite;
    mat4 toSunView;
    vec4 cascades[4];  // A corner in the sun's view, one over the width, and a texel in metres.
    int cascadeCount;
    bool softShadows;
};

const uint shaded = 0u;
const uint wireframe = 2u;
const uint skeleton = 3u;

const float turn = 6.28318530718;

// Mirrors core/base/geometry.h.
vec3 unpackUpward(uint stored) {
    vec2 level = unpackSnorm2x16(stored);
    return vec3(level.x, sqrt(max(1.0 - dot(level, level), 0.0)), level.y);
}
