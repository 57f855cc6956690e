#version 450 core
#include "plants/impostor.glsl"

layout(location = 0) centroid in vec2 uv;
layout(location = 2) flat in Billboard billboard;

void main() {
    if (impostorTexel(impostorColours, billboard.layersAndBlend, uv, textureQueryLod(impostorColours, uv).y + impostorBias).a < 0.5)
        discard;
}
