#version 450 core
#include "plants/impostor.glsl"

void main() {
    if (impostorTexel().a < 0.5)
        discard;
}
