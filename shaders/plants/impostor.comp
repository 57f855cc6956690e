#version 450 core
#include "raster/triangle.glsl"
#include "plants/impostor.glsl"

layout(std430, binding = DrawsBuffer) readonly buffer Draws { ImpostorDraw draws[]; };
#include "plants/raster_draws.glsl"

struct AlphaTest {
    vec3 layersAndBlend;
    uint key;
    vec2 ditherRange;
};

vec2 alphaTexels() {
    return vec2(textureSize(impostorColours, 0));
}

float alphaAt(AlphaTest test, vec2 uv, float mipLevel) {
    return impostorTexel(impostorColours, test.layersAndBlend, uv, mipLevel + impostorBias).a;
}

int sampleMaskOf(AlphaTest test, float alpha, Fragment fragment) {
    return cascade >= 0 ? int(alpha >= 0.5) : isFadedOut(test.ditherRange, fragment.pixel) ? 0 : impostorSampleMask(alpha, test.key, raster.samples);
}

Billboard billboard;
mat3x4 positionsAndShadowOffsets;

Triangle fetchTriangle(uint index, out AlphaTest test) {
    ImpostorDraw draw = draws[drawOfTriangle(index)];
    index -= draw.firstTriangle;
    InstanceData plant = instances[draw.firstPlant + index / 2u];
    Triangle triangle;
    triangle.isTwoSided = true;
    for (uint corner = 0u; corner < 3u; ++corner) {
        uint inQuad = index % 2u + corner;
        ImpostorVertex vertex = impostorVertex(draw, plant, vec2(inQuad & 1u, inQuad >> 1), billboard);
        triangle.clip[corner] = vertex.clip;
        triangle.uv[corner] = vertex.uv;
        positionsAndShadowOffsets[corner] = vec4(vertex.position, vertex.shadowOffset);
    }
    test = AlphaTest(billboard.layersAndBlend, billboard.key, billboard.ditherRange);
    return triangle;
}

uvec4 gBufferOf(Fragment fragment, vec3 weights) {
    vec4 positionAndShadowOffset = positionsAndShadowOffsets * weights;
    float level = mipLevelOf(fragment, alphaTexels());
    return packImpostorSample(impostorSample(billboard, impostorTexel(impostorColours, billboard.layersAndBlend, fragment.uv, level + impostorBias).rgb,
                                             impostorTexel(impostorNormals, billboard.layersAndBlend, fragment.uv, level), positionAndShadowOffset.w), positionAndShadowOffset.xyz);
}

#include "raster/main.glsl"
