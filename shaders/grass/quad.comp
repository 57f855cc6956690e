#version 450 core
#include "raster/triangle.glsl"
#include "grass/quad.glsl"
#include "grass/raster_lists.glsl"

struct AlphaTest {
    bool unused;
};

vec2 alphaTexels() {
    return vec2(textureSize(atlas, 0));
}

float alphaAt(AlphaTest test, vec2 uv, float mipLevel) {
    return textureLod(atlas, uv, mipLevel + (cascade < 0 ? textureBias + atlasBias : 0.0)).a;
}

int sampleMaskOf(AlphaTest test, float alpha, Fragment fragment) {
    if (cascade >= 0)
        return -int(alpha >= 0.5);
    float coverage = sharpenAlpha(alpha, alphaSlopeOf(atlas, alpha, fragment, textureBias + atlasBias), maxAlphaSlope);
    if (layer.edges != AlphaMode_Coverage)
        return -int(coverage >= grassAlphaCutoff);
    return coverage < minSampleCoverage ? 0 : sampleMaskFor(coverage, raster.samples);
}

uvec4 packedTuft;
uint key;

Triangle fetchTriangle(uint index, out AlphaTest test) {
    uint count;
    GpuGrassInstance tuft = instanceOfTriangle(index, count);
    Triangle triangle;
    triangle.isTwoSided = true;
    for (uint corner = 0u; corner < 3u; ++corner) {
        QuadVertex vertex = quadVertex(tuft, index / 2u * 4u + index % 2u + corner);
        triangle.clip[corner] = project(vertex.position);
        triangle.uv[corner] = vertex.uv;
    }
    packedTuft = packSurface(tuft);
    key = tuft.key + index / 2u;
    test = AlphaTest(false);
    return triangle;
}

uvec4 gBufferOf(Fragment fragment, vec3 weights) {
    GrassSample tuft = tuftSample(packedTuft, key, fragment.uv, texelOf(atlas, fragment, textureBias + atlasBias).rgb, -viewRay(fragment.pixel / viewportSize));
    return packGrassSample(tuft, canopyOf(packedTuft.xy), dispatch.z);
}

#include "raster/main.glsl"
