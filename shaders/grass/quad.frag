#version 450 core
#include "common/light.glsl"
#include "grass/layer.glsl"

layout(binding = 2) uniform sampler2D atlas;
layout(location = 0) uniform float leastCoverage;

layout(location = 0) in vec3 uvAndUp;
layout(location = 1) in vec3 shadowAt;
layout(location = 2) flat in vec4 rootColourAndLight;
layout(location = 3) flat in vec3 tipColour;
layout(location = 4) flat in vec3 skylight;
layout(location = 5) flat in vec3 sunlight;
layout(location = 6) flat in vec4 veil;
layout(location = 0) out vec4 colour;

void main() {
    vec4 texel = texture(atlas, uvAndUp.xy, -0.4);
    // An edge one pixel wide, to be smoothed by alpha to coverage or by blending.
    float coverage = clamp((texel.a - 0.5) / max(fwidth(texel.a), 1e-4) + 0.5, 0.0, 1.0);
    if (layer.edges == blendedEdges)
        coverage = texel.a;
    if (coverage < leastCoverage)
        discard;

    // A multisampled pixel on the edge of a thin quad may lie far outside it.
    float up = clamp(uvAndUp.z, 0.0, 1.0);
    vec3 albedo = texel.rgb * mix(rootColourAndLight.rgb * (layer.ownColours ? 1.0 : 1.3), tipColour, smoothstep(0.2, 0.95, up));
    vec3 lit = albedo * mix(rootColourAndLight.a, 1.1, smoothstep(0.0, 0.8, up)) * (skylight + sunlight * sunVisibleRoughly(shadowAt, vec3(0, 1, 0)));
    colour = vec4(lit * (1.0 - veil.a) + veil.rgb, coverage);
}
