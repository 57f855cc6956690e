#version 450 core
// As a 2D engine draws it: no light, and colours multiplied as they are stored.

layout(binding = 2) uniform sampler2D strip;
layout(location = 1) uniform vec2 roomSize;
layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 tint;
layout(location = 2) in vec2 place;
layout(location = 0) out vec4 colour;

void main() {
    colour = texture(strip, uv) * tint;
    if (colour.a < 0.5 || place != clamp(place, vec2(0), roomSize))
        discard;
    colour.a = 1.0;
}
