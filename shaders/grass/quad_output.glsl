// Writes one vertex of a tuft's quads, for both the vertex and the geometry shader.
#include "grass/quad.glsl"

layout(location = 0) out vec2 uv;
layout(location = 1) centroid out vec3 quadPosition;
layout(location = 2) flat out uvec4 packedTuft;
layout(location = 3) flat out uvec2 packedCover;
#ifdef PREVIEW
layout(location = 4) centroid out vec3 rootOfLight;  // The light falls off fast toward the ground, so its square root interpolates better.
#else
layout(location = 4) flat out uint tuftKey;
#endif

void writeQuadVertex(GpuGrassInstance tuft, uint index) {
    QuadVertex vertex = quadVertex(tuft, index);
    vec3 normal = unpackUpwardNormal(tuft.normal);
    gl_Position = project(vertex.position);
    uv = vertex.uv;
    packedTuft = packSurface(tuft);
    quadPosition = vertex.position;
#ifdef PREVIEW
    Canopy canopy = canopyOf(packedTuft.xy);
    vec3 albedo = 0.6 * canopy.albedo + 1e-3;
    Shading shading = shadeGrass(vertex.position, albedo, normal, normal, 1.0, canopy.leafArea * swardShareAbove(1.0 - vertex.uv.y, false), 0.0, 0.0,
                                 illuminationOfGrass(skyAndSunOf(tuft.facingAndLight), hardShadow(vertex.position, vec3(0, 1, 0))));
    rootOfLight = sqrt((shading.direct + shading.ambient) / albedo);
#else
    tuftKey = tuft.key + index / 4u;
#endif
    vec4 cover = coverOf(tuft, normal, hardShadow(tuft.root, normal));
    packedCover = uvec2(packHalf2x16(cover.rg), packHalf2x16(cover.ba));
}
