#version 450 core
#include "grass/blade.glsl"
#include "lighting/output.glsl"

layout(location = 0) centroid in vec4 cover;
layout(location = 1) centroid in vec4 normalAndAlong;
layout(location = 2) flat in uvec4 packedBlade;
#ifndef PREVIEW
layout(location = 3) centroid in vec4 positionAndRandom;
#endif

void main() {
#ifdef PREVIEW
    colour = vec4(normalAndAlong.rgb * cover.a + cover.rgb, 1);
#else
    GrassSample blade = bladeSample(packedBlade, normalAndAlong.xyz, clamp(normalAndAlong.w, 0.0, 1.0), positionAndRandom.w);
    float sun;
    writeFragment(shadeGrassSample(blade, positionAndRandom.xyz, pixelNoise(gl_FragCoord.xy), sun), blade.normal, cover);
    normalAndAmbient.a *= grassOcclusionShare();
#endif
}
