#version 450 core
// A capsule that stands where a trampler is.
#include "common/frame.glsl"

layout(location = 0) uniform vec4 footAndRadius;
layout(location = 1) uniform ivec2 squares;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec3 albedo;
layout(location = 3) flat out uint spotlight;

void main() {
    vec2 along = vec2(gl_VertexID % (squares.x + 1), gl_VertexID / (squares.x + 1)) / vec2(squares);
    float pitch = (along.y - 0.5) * turn / 2.0;
    normal = vec3(cos(pitch) * cos(along.x * turn), sin(pitch), cos(pitch) * sin(along.x * turn));
    position = footAndRadius.xyz + (normal + vec3(0, along.y > 0.5 ? 4.0 : 1.0, 0)) * 0.5 * footAndRadius.w;
    albedo = vec3(0.55, 0.15, 0.08);
    spotlight = 0u;
    gl_Position = viewProjection * vec4(position, 1);
}
