#version 450 core
#include "sky/background.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 normalAndAmbient;

void main() {
    colour = backgroundAt(uv);
    normalAndAmbient = vec4(0.5 - 0.5 * viewRay(uv), 0);
}
