#version 450 core
#include "lighting/output.glsl"
#include "terrain/land_pixel.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

void main() {
    writePixel(landPixel(GroundPoint(position, mat2x3(dFdx(position), dFdy(position)), gl_FragCoord.xy), normal));
}
