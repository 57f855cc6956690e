// Writes one vertex of a blade, for both the vertex and the geometry shader.
#include "grass/blade.glsl"

layout(location = 0) centroid out vec4 cover;
layout(location = 1) centroid out vec4 normalAndAlong;  // For a preview, the light in place of the normal.
layout(location = 2) flat out uvec4 packedBlade;
#ifndef PREVIEW
layout(location = 3) centroid out vec4 positionAndRandom;
#endif

void writeBladeVertex(GpuGrassInstance blade, uint index, uint segments) {
    BladeVertex vertex = bladeVertex(blade, index, segments);
    gl_Position = project(vertex.position);
    packedBlade = packSurface(blade);
    GrassSample grass = bladeSample(packSurface(blade), vertex.normal, vertex.along, swardRandom(blade.key, 9u));
    float sun = hardShadow(vertex.position, grass.ground);
    cover = coverOf(blade, grass.ground, sun);
#ifdef PREVIEW
    // A field has many times more fragments than vertices.
    Shading shading = shadeGrass(vertex.position, grass.albedo, grass.normal, grass.ground, 0.0, grass.above, 0.0, grass.random,
                                 illuminationOfGrass(grass.skyAndSun, sun));
    normalAndAlong = vec4(shading.direct + shading.ambient, vertex.along);
#else
    normalAndAlong = vec4(vertex.normal, vertex.along);
    positionAndRandom = vec4(vertex.position, grass.random);
#endif
}
