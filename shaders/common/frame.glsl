// What every pass knows about the frame. render/passes/frame_uniforms.h mirrors it.
layout(std140, binding = 0) uniform Frame {
    mat4 viewProjection;
    mat4 toShadow;
    mat4 cameraAxes;    // Right, up and back.
    vec4 sidePlanes[4];
    vec4 groundExtent;  // The least x and z, then the greatest.
    vec3 eye;
    float focalLength;  // In pixels.
    vec3 toSun;
    float hazeDistance;
    vec2 pictureSize;
    float windPhase;
    float shadowTexel;  // In metres; 0 if nothing casts a shadow.
};

const float turn = 6.28318530718;

// Mirrors core/base/geometry.h.
vec3 unpackUpward(uint stored) {
    vec2 level = unpackSnorm2x16(stored);
    return vec3(level.x, sqrt(max(1.0 - dot(level, level), 0.0)), level.y);
}
