#version 450 core
#include "grass/growth.glsl"
#include "grass/quad_output.glsl"

layout(points) in;
layout(triangle_strip, max_vertices = 12) out;
layout(location = 0) flat in GrassRoot point[];

void main() {
    GpuGrassInstance tuft = buildInstance(point[0], 1.0);
    for (uint vertex = 0u; vertex < 4u * layer.quads; ++vertex) {
        writeQuadVertex(tuft, vertex);
        EmitVertex();
        if (vertex % 4u == 3u)
            EndPrimitive();
    }
}
