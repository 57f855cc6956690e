#version 450 core
#include "grass/batch.glsl"
#include "grass/blade.glsl"

void main() {
    Plant blade;
    gl_Position = vec4(2, 2, 2, 1);
    if (fetchPlant(blade))
        writeBladeVertex(blade, uint(gl_VertexID) % verticesPerPlant, verticesPerPlant / 2u);
}
