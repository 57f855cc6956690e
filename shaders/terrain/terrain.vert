#version 450 core
#include "common/ground.glsl"

layout(location = 0) uniform ivec2 squares;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;

void main() {
    vec2 along = vec2(gl_VertexID % (squares.x + 1), gl_VertexID / (squares.x + 1)) / vec2(squares);
    position = groundPoint(mix(groundExtent.xy, groundExtent.zw, along));
    normal = groundNormal(position.xz);
    gl_Position = viewProjection * vec4(position, 1);
}
