#version 450 core

layout(location = 3) uniform vec4 tint;

layout(location = 0) in float across;
layout(location = 0) out vec4 colour;

// A bright line with a dark rim shows on any ground.
void main() {
    float core = 1.0 - smoothstep(0.3, 0.6, abs(across));
    colour = vec4(tint.rgb * core, tint.a * max(core, 0.6 * (1.0 - smoothstep(0.6, 1.0, abs(across)))));
}
