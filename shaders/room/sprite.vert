#version 450 core
// A frozen buffer of sprites in room pixels. Only upper vertices move, and they are known by their texture coordinate.
#include "grass/air.glsl"

layout(location = 0) in vec3 pixel;  // z is minus the y of the sprite's bottom edge.
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 shade;
layout(location = 0) uniform vec3 sway;  // The pliancy, the cycles of flutter in a loop, and 1 if it can be trampled.

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 tint;
layout(location = 2) out vec2 place;

const float pixelsPerMetre = 16.0;

void main() {
    place = pixel.xy;
    if (texel.y == 0.0 && sway.z > 0.0) {
        vec2 root = vec2(pixel.x, -pixel.z) / pixelsPerMetre;
        vec3 trample = trampleAt(root);
        vec2 bend = bendIn(windAt(root), sway.x, sway.y * windPhase + dot(root, vec2(0.3, 0.7))) * (1.0 - trample.z);
        place += (-pixel.z - pixel.y) * vec2(0.5 * (bend.x + trample.x), 0.15 * dot(bend, bend) + max(0.25 * trample.z, croppedAt(root)));
    }
    gl_Position = viewProjection * vec4(vec3(place / pixelsPerMetre, 0).xzy, 1);
    gl_Position.z = (0.25 - pixel.z / 32768.0) * gl_Position.w;
    uv = texel;
    tint = shade;
}
