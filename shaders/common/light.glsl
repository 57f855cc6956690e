// One light for ground, grass and plants, in linear colour.
#include "common/frame.glsl"

layout(binding = 1) uniform sampler2DShadow shadowMap;

const vec3 sunColour = vec3(1.75, 1.52, 1.15);
const vec3 horizonColour = vec3(0.72, 0.84, 0.98);

vec3 ambientLight(vec3 normal) {
    return mix(vec3(0.24, 0.25, 0.15), vec3(0.42, 0.54, 0.70), normal.y * 0.5 + 0.5);
}

// How much sun comes through a thin leaf toward the eye, as it does most when the eye looks into the sun.
float glow(vec3 position) {
    float facing = max(dot(normalize(position - eye), toSun), 0.0);
    return 0.9 * facing * facing * facing;
}

float hazeAt(vec3 position) {
    return 1.0 - exp(-distance(position, eye) / hazeDistance);
}

// Lifted off the surface by about a texel, so that it does not shade itself.
vec3 shadowPoint(vec3 position, vec3 normal) {
    return (toShadow * vec4(position + (normal + toSun) * 1.5 * shadowTexel, 1)).xyz;
}

bool beyondShadows(vec3 point) {
    return shadowTexel == 0.0 || any(greaterThan(abs(point.xy - 0.5), vec2(0.5)));
}

// With a harder edge, for what is too fine to show it.
float sunVisibleRoughly(vec3 point) {
    return beyondShadows(point) ? 1.0 : textureLod(shadowMap, vec3(point.xy, clamp(point.z, 1e-5, 1.0)), 0);
}

float sunVisible(vec3 point) {
    if (beyondShadows(point))
        return 1.0;
    vec2 reach = 0.8 / vec2(textureSize(shadowMap, 0));
    float depth = clamp(point.z, 1e-5, 1.0);
    return 0.25 * (textureLod(shadowMap, vec3(point.xy + reach * vec2(1, 0.4), depth), 0) +
                   textureLod(shadowMap, vec3(point.xy + reach * vec2(-0.4, 1), depth), 0) +
                   textureLod(shadowMap, vec3(point.xy + reach * vec2(-1, -0.4), depth), 0) +
                   textureLod(shadowMap, vec3(point.xy + reach * vec2(0.4, -1), depth), 0));
}
