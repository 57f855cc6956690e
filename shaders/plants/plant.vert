#version 450 core
#include "common/frame.glsl"
#include "common/plant_pose.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec3 albedo;
// A tube shares its first ring with the one below, so only a triangle's last vertex tells whose it is.
layout(location = 3) flat out uint spotlight;

layout(location = 4) uniform bool spotlit;
layout(std430, binding = 1) readonly buffer Spotlight { uint levels[]; };

void main() {
    PosedVertex vertex = posedVertex();
    position = vertex.position;
    normal = vertex.normal;
    albedo = vertex.colour;
    spotlight = spotlit ? levels[vertexJoint] : 0u;
    gl_Position = viewProjection * vec4(position, 1);
}
