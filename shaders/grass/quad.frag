#version 450 core
#include "common/coverage.glsl"
#include "grass/quad.glsl"
#include "lighting/output.glsl"

layout(location = MinCoverageUniform) uniform float minCoverage;

layout(location = 0) in vec2 uv;
layout(location = 1) centroid in vec3 position;
layout(location = 2) flat in uvec4 packedTuft;
layout(location = 3) flat in uvec2 packedCover;
#ifdef PREVIEW
layout(location = 4) centroid in vec3 rootOfLight;
const uint tuftKey = 0u;
#else
layout(location = 4) flat in uint tuftKey;
#endif

void main() {
    vec4 texel = texture(atlas, uv, textureBias + atlasBias);
    // A user's image may be translucent. A generated atlas is not, and its blurred alpha would brighten the layer.
    float coverage = layer.edges == AlphaMode_Blend && layer.useImageColours ? texel.a : sharpenAlpha(texel.a, fwidth(texel.a), maxAlphaSlope);
    if (coverage < minCoverage)
        discard;

    GrassSample tuft = tuftSample(packedTuft, tuftKey, uv, texel.rgb, cameraPosition - position);
#ifdef PREVIEW
    Shading shading = Shading(tuft.albedo * rootOfLight * rootOfLight, vec3(0));
#else
    float sun;
    Shading shading = shadeGrassSample(tuft, position, pixelNoise(gl_FragCoord.xy), sun);
#endif
    if (layer.technique == GrassTechnique_Sprites)
        shading = Shading(tuft.albedo * mix(exp(-0.4 * tuft.above), 1.1, clamp(1.0 - uv.y, 0.0, 1.0)), vec3(0));
    gl_SampleMask[0] = sampleMaskFor(layer.edges == AlphaMode_Coverage ? coverage : 1.0, gl_NumSamples);
    writeFragment(shading, tuft.ground, vec4(unpackHalf2x16(packedCover.x), unpackHalf2x16(packedCover.y)));
    normalAndAmbient.a *= grassOcclusionShare();
    colour.a = layer.edges == AlphaMode_Blend ? coverage : 1.0;
}
