#version 450 core
#include "grass/batch.glsl"
#include "grass/quad.glsl"

void main() {
    Plant tuft;
    gl_Position = vec4(2, 2, 2, 1);
    if (fetchPlant(tuft))
        writeQuadVertex(tuft, uint(gl_VertexID) % verticesPerPlant);
}
