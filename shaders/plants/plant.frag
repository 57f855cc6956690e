#version 450 core
#include "common/coverage.glsl"
#include "lighting/output.glsl"
#include "plants/material.glsl"

layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 position;
layout(location = 2) centroid in vec3 normal;
layout(location = 3) centroid in vec3 albedo;
layout(location = 4) centroid in vec4 sky;
layout(location = 5) flat in uint highlight; // Highlight::State
layout(location = 6) flat in vec2 ditherRange;

void main() {
    vec4 texel = texture(colours, uv, textureBias);
    vec3 bump = texture(normals, uv, textureBias).xyz;
    vec3 facing = normalize(normal);
    mat2x3 axes = tangentFrame(mat2x3(dFdx(position), dFdy(position)), mat2(dFdx(uv), dFdy(uv)), facing);
    float coverage = draw.minCoverage < 0.0 ? 1.0 : sharpenAlpha(texel.a, fwidth(texel.a), maxAlphaSlope);
    if (coverage < draw.minCoverage || isFadedOut(ditherRange, gl_FragCoord.xy))
        discard;

    gl_SampleMask[0] = sampleMaskFor(coverage, gl_NumSamples);
    PlantSample plant = meshSample(albedo * texel.rgb, facing, axes, bump, sky, cameraPosition - position, highlight);
    writePixel(shadePlantSample(plant, position, pixelNoise(gl_FragCoord.xy)));
    if (highlight == Highlighted || highlight == Selected)
        return;
    // Layers add up from brown, through orange at about 5 and yellow at about 15, to white.
    if (style == RenderStyle_Overdraw)
        colour.rgb = vec3(0.16, 0.045, 0.01);
    else if (style >= RenderStyle_Wireframe)
        colour.rgb = 0.45 * albedo * albedo + 0.01;
}
