#version 450 core
#include "terrain/land_vertex.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;

void main() {
    LandVertex vertex = landVertex(uint(gl_InstanceID), ivec2(gl_VertexID % (quads.x + 1), gl_VertexID / (quads.x + 1)));
    position = vertex.position;
    normal = vertex.normal;
    gl_Position = viewProjection * vec4(position, 1);
}
