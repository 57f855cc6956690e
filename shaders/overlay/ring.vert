#version 450 core
// A circle that lies on the ground, as a ribbon of even width on the screen.
#include "common/ground.glsl"

layout(location = 0) uniform vec3 circle;  // x, z and radius.
layout(location = 1) uniform int segments;
layout(location = 2) uniform float halfWidth;

layout(location = 0) out float across;

vec4 clipAt(float segment) {
    float angle = turn * segment / float(segments);
    return viewProjection * vec4(groundPoint(circle.xy + circle.z * vec2(cos(angle), sin(angle))), 1);
}

void main() {
    vec4 here = clipAt(float(gl_VertexID / 2));
    vec4 next = clipAt(float(gl_VertexID / 2) + 0.1);
    vec2 along = normalize((next.xy * here.w - here.xy * next.w) * pictureSize);
    across = float(gl_VertexID % 2) * 2.0 - 1.0;
    gl_Position = here + vec4(vec2(-along.y, along.x) * across * halfWidth * 2.0 / pictureSize.y * vec2(pictureSize.y / pictureSize.x, 1) * here.w, 0, 0);
}
