// The wind, and what tramplers have done.
#include "common/frame.glsl"

layout(binding = 3) uniform sampler2D wind;
layout(binding = 4) uniform sampler2D trampled;
layout(binding = 5) uniform sampler2D windOfClusters;

layout(std140, binding = 3) uniform Air {
    vec4 trampleWindow;  // The least x and z, then the greatest.
    float trampleScale;  // From metres to texture coordinates.
    float meanWindSpeed;
    vec2 meanWind;
};

const float windTileMetres = 64.0;

vec2 windAt(vec2 point) {
    return textureLod(wind, point / windTileMetres, 0).xy;
}

// In radians. It levels off, so that a storm does not push grass into the ground.
vec2 bendIn(vec2 velocity, float pliancy, float flutterTurns) {
    float flutter = turn * flutterTurns;
    vec2 bend = pliancy * (0.24 * velocity + 0.04 * length(velocity) * vec2(cos(flutter), sin(2.0 * flutter)));
    return bend / (1.0 + 0.6 * length(bend));
}

// Grass that a gust lays over shows its paler side, which is how gusts are seen to roll across a field.
float gustIn(vec2 velocity, float pliancy) {
    return clamp(pliancy * (length(velocity) - meanWindSpeed) / (meanWindSpeed + 2.0), -0.5, 0.5);
}

vec4 treadAt(vec2 point) {
    if (any(lessThan(point, trampleWindow.xy)) || any(greaterThan(point, trampleWindow.zw)))
        return vec4(0);
    return textureLod(trampled, (point - trampleWindow.xy) * trampleScale + 0.5 / vec2(textureSize(trampled, 0)), 0);
}

// The way that the grass is pushed, and how hard, from 0 to 1. The first two are multiplied by the third.
vec3 trampleAt(vec2 point) {
    return treadAt(point).xyz;
}

// The share of its height that animals have eaten.
float croppedAt(vec2 point) {
    return treadAt(point).w;
}
