#version 450 core
#define WATERTIGHT
#include "raster/triangle.glsl"
#include "raster/opaque.glsl"
#include "lighting/g_buffer.glsl"
#include "terrain/land_pixel.glsl"
#include "terrain/land_vertex.glsl"

uint triangleCount() {
    return dispatch.y;
}

mat3 positions;
mat3 normals;

// In the order of `gridIndices` in core/terrain/height_field.cpp.
Triangle fetchTriangle(uint index, out AlphaTest test) {
    int quad = int(index / 2u);
    mat3x4 clip;
    for (int corner = 0; corner < 3; ++corner) {
        int inQuad = index % 2u == 0u ? corner : corner == 2 ? 3 : 2 - corner;
        LandVertex vertex = landVertex(uint(quad / (quads.x * quads.y)), ivec2(quad % quads.x + inQuad / 2, quad / quads.x % quads.y + inQuad % 2));
        positions[corner] = vertex.position;
        normals[corner] = vertex.normal;
        clip[corner] = project(vertex.position);
    }
    test = AlphaTest(false);
    // These UVs are the weights of the last two vertices.
    return Triangle(clip, mat3x2(0, 0, 1, 0, 0, 1), false);
}

uvec4 gBufferOf(Fragment fragment, vec3 weights) {
    mat2x3 slopes = mat2x3(positions[1] - positions[0], positions[2] - positions[0]) * fragment.uvSlopes;
    // At the pixel's centre, so that the triangles that share a pixel agree.
    weights = vec3(1.0 - fragment.uv.x - fragment.uv.y, fragment.uv);
    return packPixel(landPixel(GroundPoint(positions * weights, slopes, fragment.pixel), normals * weights));
}

#include "raster/main.glsl"
