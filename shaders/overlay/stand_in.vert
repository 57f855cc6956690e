#version 450 core
// A capsule, of which the tramplers and the figure for scale are made.
#include "common/casting.glsl"

layout(location = 0) uniform vec4 fromAndRadius;
layout(location = 1) uniform ivec2 squares;
layout(location = 2) uniform vec3 to;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;

void main() {
    vec2 along = vec2(gl_VertexID % (squares.x + 1), gl_VertexID / (squares.x + 1)) / vec2(squares);
    float pitch = (along.y - 0.5) * turn / 2.0;
    vec3 axis = normalize(to - fromAndRadius.xyz);
    vec3 side = normalize(cross(axis, vec3(0, 0, 1)));
    normal = mat3(side, axis, cross(side, axis)) * vec3(cos(pitch) * cos(along.x * turn), sin(pitch), cos(pitch) * sin(along.x * turn));
    position = (along.y > 0.5 ? to : fromAndRadius.xyz) + normal * fromAndRadius.w;
    gl_Position = projected(position);
}
