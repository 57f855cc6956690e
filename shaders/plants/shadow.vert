#version 450 core
#include "common/frame.glsl"
#include "common/plant_pose.glsl"

void main() {
    vec3 point = (toShadow * vec4(posedVertex().position, 1)).xyz;
    gl_Position = vec4(point.xy * 2.0 - 1.0, point.z, 1);
}
