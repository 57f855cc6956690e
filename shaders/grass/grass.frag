#version 450 core
#include "common/light.glsl"
#include "grass/tuft.glsl"

layout(binding = 2) uniform sampler2D atlas;
layout(location = 0) uniform float leastCoverage;

layout(location = 0) in vec3 uvAndUp;
layout(location = 1) in vec3 shadowAt;
layout(location = 2) flat in vec3 tipColour;
layout(location = 3) flat in vec4 skyAndHaze;
layout(location = 4) flat in vec4 sunAndRootLight;
layout(location = 0) out vec4 colour;

void main() {
    vec4 texel = texture(atlas, uvAndUp.xy, -0.4);
    // An edge one pixel wide, for alpha to coverage to smooth.
    float coverage = clamp((texel.a - 0.5) / max(fwidth(texel.a), 1e-4) + 0.5, 0.0, 1.0);
    if (coverage < leastCoverage)
        discard;

    // A multisampled pixel on the edge of a thin quad may lie far outside it.
    float up = clamp(uvAndUp.z, 0.0, 1.0);
    vec3 albedo = texel.rgb * mix(layer.colour * 1.3, tipColour, smoothstep(0.2, 0.95, up));
    vec3 lit = albedo * mix(sunAndRootLight.a, 1.1, smoothstep(0.0, 0.8, up)) *
               (skyAndHaze.rgb + sunAndRootLight.rgb * sunVisible(shadowAt));
    colour = vec4(mix(lit, horizonColour, skyAndHaze.a), coverage);
}
