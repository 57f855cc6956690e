#version 450 core
#include "grass/blade_output.glsl"
#include "grass/growth.glsl"

layout(points) in;
layout(triangle_strip, max_vertices = 2u * maxBladeSegments + 1u) out;
layout(location = 0) flat in GrassRoot point[];

void main() {
    GpuGrassInstance blade = buildInstance(point[0], 1.0);
    if (widthInPass(blade) == 0.0)
        return;
    uint segments = maxBladeSegments >> (cascade < 0 ? selectLod(blade) : 1u);
    for (uint vertex = 0u; vertex <= 2u * segments; ++vertex) {
        writeBladeVertex(blade, vertex, segments);
        EmitVertex();
    }
}
