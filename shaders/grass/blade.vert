#version 450 core
#include "grass/batch.glsl"
#include "grass/blade_output.glsl"

void main() {
    GpuGrassInstance blade;
    gl_Position = vec4(2, 2, 2, 1);
    if (fetchInstance(blade))
        writeBladeVertex(blade, uint(gl_VertexID) % verticesPerInstance, verticesPerInstance / 2u);
}
