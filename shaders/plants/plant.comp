#version 450 core
#include "raster/triangle.glsl"
#include "plants/material.glsl"
#include "plants/raster_draws.glsl"
#include "plants/vertex.glsl"

// The poses are in the same buffer. A vertex is a `PlantVertex`, which is read by words to save a storage block.
layout(std430, binding = PosesBuffer) readonly buffer Words { uint words[]; };

struct AlphaTest {
    vec2 ditherRange;
    float minCoverage;
};

vec2 alphaTexels() {
    return vec2(textureSize(colours, 0));
}

float alphaAt(AlphaTest test, vec2 uv, float mipLevel) {
    return test.minCoverage < 0.0 ? 1.0 : textureLod(colours, uv, mipLevel + (cascade < 0 ? textureBias : 0.0)).a;
}

int sampleMaskOf(AlphaTest test, float alpha, Fragment fragment) {
    if (isFadedOut(test.ditherRange, fragment.pixel))
        return 0;
    // With a slope of at most `maxAlphaSlope`, the coverage is full or zero this far from the edge.
    if (cascade >= 0 || abs(alpha - 0.5) >= 0.5 * maxAlphaSlope)
        return -int(alpha >= 0.5);
    float coverage = sharpenAlpha(alpha, alphaSlopeOf(colours, alpha, fragment, textureBias), maxAlphaSlope);
    return coverage < test.minCoverage ? 0 : sampleMaskFor(coverage, raster.samples);
}

SkinnedVertex corners[3];
uint highlight;

vec3 vectorAt(uint word) {
    return uintBitsToFloat(uvec3(words[word], words[word + 1u], words[word + 2u]));
}

Triangle fetchTriangle(uint index, out AlphaTest test) {
    draw = draws[drawOfTriangle(index)];
    index -= draw.firstTriangle;
    uint organ = index / draw.organTriangles;
    InstanceData plant = instances[draw.firstPlant + organ / draw.organs];

    Triangle triangle;
    triangle.isTwoSided = draw.isTwoSided || cascade >= 0;
    uint joint;
    for (uint corner = 0u; corner < 3u; ++corner) {
        uint word = 10u * (draw.firstVertex + words[draw.firstIndex + 3u * (index % draw.organTriangles) + corner]);
        joint = draw.firstJoint + organ % draw.organs + words[word + 3u];
        corners[corner] = skinVertex(plant, jointOf(plant, joint), vectorAt(word), vectorAt(word + 4u), unpackUnorm4x8(words[word + 7u]).rgb, vectorAt(word + 7u).yz);
        triangle.clip[corner] = project(corners[corner].position);
        triangle.uv[corner] = corners[corner].uv;
    }
    // A tube shares its first ring with the one below, so only a triangle's last vertex identifies its node.
    highlight = highlightOf(joint);
    test = AlphaTest(ditherRangeOf(plant, highlight, 1.0), draw.minCoverage);
    return triangle;
}

uvec4 gBufferOf(Fragment fragment, vec3 weights) {
    vec3 facing = normalize(mat3(corners[0].normal, corners[1].normal, corners[2].normal) * weights);
    mat2x3 axes = tangentFrame(mat2x3(corners[1].position - corners[0].position, corners[2].position - corners[0].position),
                               mat2(corners[1].uv - corners[0].uv, corners[2].uv - corners[0].uv), facing);
    vec3 albedo = mat3(corners[0].albedo, corners[1].albedo, corners[2].albedo) * weights * texelOf(colours, fragment, textureBias).rgb;
    return packPlantSample(meshSample(albedo, facing, axes, texelOf(normals, fragment, textureBias).xyz, mat3x4(corners[0].sky, corners[1].sky, corners[2].sky) * weights,
                                      -viewRay(fragment.pixel / viewportSize), highlight));
}

#include "raster/main.glsl"
