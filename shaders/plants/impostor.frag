#version 450 core
#include "lighting/output.glsl"
#include "plants/impostor.glsl"

layout(location = 0) centroid in vec2 uv;
layout(location = 1) centroid in vec4 positionAndShadowOffset;
layout(location = 2) flat in Billboard billboard;

void main() {
    float level = textureQueryLod(impostorColours, uv).y;
    vec4 texel = impostorTexel(impostorColours, billboard.layersAndBlend, uv, level + impostorBias);
    int mask = impostorSampleMask(style == RenderStyle_Wireframe ? 1.0 : texel.a, billboard.key, gl_NumSamples);
    if (mask == 0 || isFadedOut(billboard.ditherRange, gl_FragCoord.xy))
        discard;
    gl_SampleMask[0] = mask;
    vec4 baked = impostorTexel(impostorNormals, billboard.layersAndBlend, uv, level);
    writePixel(shadeImpostorSample(impostorSample(billboard, texel.rgb, baked, positionAndShadowOffset.w), positionAndShadowOffset.xyz));
}
