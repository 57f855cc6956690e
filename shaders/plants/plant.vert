#version 450 core
#include "common/frame.glsl"
#include "common/plant_pose.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec3 albedo;

void main() {
    PosedVertex vertex = posedVertex();
    position = vertex.position;
    normal = vertex.normal;
    albedo = vertex.colour;
    gl_Position = viewProjection * vec4(position, 1);
}
