// One light for ground, grass and plants, in linear colour.
#include "common/frame.glsl"

layout(binding = 1) uniform sampler2DArrayShadow shadowMaps;

vec3 ambientLight(vec3 normal) {
    return mix(lightFromBelow, lightFromAbove, normal.y * 0.5 + 0.5);
}

// How much sun comes through a thin leaf toward the eye, as it does most when the eye looks into the sun.
float glow(vec3 position) {
    float facing = max(dot(normalize(position - eye), toSun), 0.0);
    return 0.9 * facing * facing * facing;
}

// It sets in late, since even a little would grey the dark inside a crown.
float hazeAt(vec3 position) {
    float depth = distance(position, eye) * hazePerMetre;
    return 1.0 - exp(-1.5 * depth * sqrt(depth));
}

// Where to look in the finest map that holds the point, which is lifted off its surface so that it does not shade itself.
// The layer is below 0 if none does.
vec4 shadowPoint(vec3 position, vec3 normal, float texels) {
    vec3 point = (toSunView * vec4(position, 1)).xyz;
    vec3 lift = mat3(toSunView) * (normal + toSun) * texels;
    for (int layer = 0; layer < cascadeCount; ++layer) {
        vec4 square = cascades[layer];
        vec3 lifted = point + lift * square.w;
        vec2 uv = (lifted.xy - square.xy) * square.z;
        if (all(lessThan(abs(uv - 0.5), vec2(0.495))))
            return vec4(uv, layer, clamp(lifted.z, 1e-5, 1.0));
    }
    return vec4(-1);
}

// With a harder edge, for what is too fine to show it.
float sunVisibleRoughly(vec3 position, vec3 normal) {
    vec4 point = shadowPoint(position, normal, 1.5);
    return point.z < 0.0 ? 1.0 : texture(shadowMaps, point);
}

float sunVisible(vec3 position, vec3 normal) {
    if (!softShadows)
        return sunVisibleRoughly(position, normal);
    vec4 point = shadowPoint(position, normal, 2.2);
    if (point.z < 0.0)
        return 1.0;
    const vec2 taps[6] = vec2[](vec2(0.6, 0.2), vec2(-0.5, -0.4), vec2(-0.3, 1.4), vec2(0.6, -1.4), vec2(1.6, 0.6), vec2(-1.7, 0.1));
    float texel = cascades[int(point.z)].z * cascades[int(point.z)].w;
    float sum = 0.0;
    for (int tap = 0; tap < 6; ++tap)
        sum += texture(shadowMaps, point + vec4(taps[tap] * texel, 0, 0));
    return sum / 6.0;
}
