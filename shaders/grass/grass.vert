#version 450 core
// A tuft is one quad that turns toward the eye, or several that cross. The shape mirrors core/grass/tuft.cpp.
#include "common/light.glsl"
#include "grass/tuft.glsl"

layout(std430, binding = 0) readonly buffer Tufts { Tuft tufts[]; };

layout(location = 0) out vec3 uvAndUp;
layout(location = 1) out vec3 shadowAt;
layout(location = 2) flat out vec3 tipColour;
layout(location = 3) flat out vec4 skyAndHaze;
layout(location = 4) flat out vec4 sunAndRootLight;

const float quadLean = 0.35;
const uint atlasFrames = 4u;

// Bit n of each mask is the coordinate of the quad's vertex n.
vec2 quadCorner(uint vertex) {
    return vec2((uvec2(0x16u, 0x34u) >> vertex) & 1u);
}

void main() {
    uint quad = uint(gl_VertexID) / verticesPerQuad;
    Tuft tuft = tufts[quad / layer.quads];
    quad %= layer.quads;
    vec2 corner = quadCorner(uint(gl_VertexID) % verticesPerQuad);
    vec2 yawAndWidth = unpackHalf2x16(tuft.yawAndWidth);
    vec2 bend = unpackHalf2x16(tuft.bend);
    vec2 slope = unpackSnorm2x16(tuft.slope);
    vec3 normal = vec3(slope.x, sqrt(max(1.0 - dot(slope, slope), 0.01)), slope.y);

    float angle = yawAndWidth.x + turn * float(quad) / float(layer.quads);
    vec2 across = vec2(cos(angle), sin(angle));
    vec2 lean = vec2(-across.y, across.x) * quadLean;
    if (layer.quads == 1u) {
        vec2 toEye = (eye - tuft.root).xz + 1e-3 * vec2(-cameraAxes[0].z, cameraAxes[0].x);
        across = normalize(vec2(toEye.y, -toEye.x)) * (across.x < 0.0 ? -1.0 : 1.0);
        lean = vec2(0);
    }

    // The wind turns the upright edges about their feet, so they keep their length and the roots never move.
    vec2 foot = across * (corner.x - 0.5) * yawAndWidth.y;
    vec3 upright = normalize(vec3(lean + bend, 1).xzy);
    vec3 position = tuft.root + vec3(foot.x, -dot(foot, slope) / normal.y, foot.y) + upright * corner.y * tuft.height;
    gl_Position = viewProjection * vec4(position, 1);

    uvAndUp = vec3((float((tuft.key + quad) % atlasFrames) + corner.x) / float(atlasFrames), 1.0 - corner.y, corner.y);
    shadowAt = shadowPoint(position, normal);
    // Grass that a gust lays over shows its paler side, which is how gusts are seen to roll across a field.
    tipColour = tuft.tipColour * (0.9 + 0.45 * dot(bend, bend));
    vec2 light = unpackHalf2x16(tuft.brightnessAndRootLight);
    skyAndHaze = vec4(ambientLight(normal) * light.x, hazeAt(tuft.root));
    sunAndRootLight = vec4(sunColour * light.x * (max(dot(normal, toSun), 0.0) + glow(tuft.root)), light.y);
}
