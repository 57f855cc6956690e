#version 450 core
#include "plants/fade.glsl"
#import "render/gl/shader_interface.h"

layout(binding = PassUnit) uniform sampler2D colours;

layout(location = 0) in vec2 uv;
layout(location = 6) flat in vec2 ditherRange;

void main() {
    if (texture(colours, uv).a < 0.5 || isFadedOut(ditherRange, gl_FragCoord.xy))
        discard;
}
