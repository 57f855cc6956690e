#version 450 core
#include "plants/impostor.glsl"

layout(std140, binding = DrawBlock) uniform Draw { ImpostorDraw draw; };

layout(location = 0) centroid out vec2 uv;
layout(location = 1) centroid out vec4 positionAndShadowOffset;
layout(location = 2) flat out Billboard billboard;

void main() {
    uint index = uint(gl_InstanceID) * impostorsPerBundle + uint(gl_VertexID) / 4u;
    vec2 corner = index < draw.plantCount ? vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) : vec2(0);
    ImpostorVertex vertex = impostorVertex(draw, instances[draw.firstPlant + min(index, draw.plantCount - 1u)], corner, billboard);
    gl_Position = vertex.clip;
    uv = vertex.uv;
    positionAndShadowOffset = vec4(vertex.position, vertex.shadowOffset);
}
