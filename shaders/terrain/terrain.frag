#version 450 core
#include "common/hash.glsl"
#include "common/light.glsl"

layout(binding = 2) uniform sampler2D groundCover;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec4 colour;

// Each octave fades out as its features come down to the size of a pixel.
float mottle(float frequency, float pixel) {
    vec2 at = mat2(0.8, 0.6, -0.6, 0.8) * position.xz * frequency;
    return (planarNoise(at, uint(frequency)) - 0.5) * (1.0 - smoothstep(0.2, 0.9, frequency * pixel));
}

void main() {
    vec4 cover = texture(groundCover, (position.xz - groundExtent.xy) / (groundExtent.zw - groundExtent.xy));
    float pixel = length(fwidth(position.xz));
    vec3 albedo = cover.rgb * (1.0 + 0.22 * mottle(0.9, pixel) + 0.2 * mottle(5.0, pixel) + 0.3 * mottle(31.0, pixel));
    // Close by, one sees down between the blades, where little light gets.
    albedo *= 1.0 - 0.5 * cover.a * (1.0 - smoothstep(0.02, 0.3, pixel));

    vec3 up = normalize(normal);
    vec3 light = ambientLight(up) + sunColour * max(dot(up, toSun), 0.0) * sunVisible(shadowPoint(position, up));
    colour = vec4(mix(albedo * light, horizonColour, hazeAt(position)), 1);
}
