#version 450 core
#include "grass/batch.glsl"
#include "grass/quad_output.glsl"

void main() {
    GpuGrassInstance tuft;
    gl_Position = vec4(2, 2, 2, 1);
    if (fetchInstance(tuft))
        writeQuadVertex(tuft, uint(gl_VertexID) % verticesPerInstance);
}
