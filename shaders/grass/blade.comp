#version 450 core
#include "raster/triangle.glsl"
#include "raster/opaque.glsl"
#include "grass/blade.glsl"
#include "grass/raster_lists.glsl"

GpuGrassInstance blade;
mat3x4 normalsAndAlong;

Triangle fetchTriangle(uint index, out AlphaTest test) {
    uint count;
    blade = instanceOfTriangle(index, count);
    mat3x4 clip;
    for (uint corner = 0u; corner < 3u; ++corner) {
        BladeVertex vertex = bladeVertex(blade, index + corner, (count + 1u) / 2u);
        clip[corner] = project(vertex.position);
        normalsAndAlong[corner] = vec4(vertex.normal, vertex.along);
    }
    test = AlphaTest(false);
    return Triangle(clip, mat3x2(0), true);
}

uvec4 gBufferOf(Fragment fragment, vec3 weights) {
    vec4 normalAndAlong = normalsAndAlong * weights;
    return packGrassSample(bladeSample(packSurface(blade), normalAndAlong.xyz, normalAndAlong.w, swardRandom(blade.key, 9u)), canopyOf(packSurface(blade).xy), dispatch.z);
}

#include "raster/main.glsl"
