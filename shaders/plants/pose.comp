#version 450 core
// One thread per vertex of a batch: writes its position at one keyframe, plus its morph offset if it has one.
#include "common/plant_pose.glsl"
#include "plants/nearest.glsl"

layout(local_size_x = morphGroupSize) in;
#include "common/dispatch.glsl"

// Mirrors core/assets/plant_geometry.h.
struct PlantVertex {
    float position[3];
    uint joint;
    float normal[3];
    uint tint;
    float uv[2];
};

layout(std430, binding = VerticesBuffer) readonly buffer Vertices { PlantVertex vertices[]; };
layout(std430, binding = RolesBuffer) readonly buffer Roles { uint roles[]; };
layout(std430, binding = OffsetsBuffer) readonly buffer Offsets { MorphVector offsets[]; };
layout(std430, binding = PositionsBuffer) writeonly buffer Positions { MorphVector positions[]; };

layout(location = VertexRangeUniform) uniform uvec3 range;  // First vertex, vertex count and first pose.
layout(location = PoseBatchUniform) uniform uvec4 batch;  // Kind, first joint, vertices per instance, joints per keyframe.
layout(location = PoseTimeUniform) uniform vec2 time;  // Keyframe and step progress (negative skips morph offsets).
layout(location = HasRolesUniform) uniform bool hasRoles;

void main() {
    uint index = threadIndex();
    if (index >= range.y)
        return;
    PlantVertex vertex = vertices[index % batch.z];
    uint jointIndex = batch.y + vertex.joint + index / batch.z;
    Joint joint = interpolateJoint(range.z + jointIndex, batch.w, time.x);
    vec3 local = jointLocalPosition(joint, vec3(vertex.position[0], vertex.position[1], vertex.position[2]), vertex.uv[0], float(batch.x));
    vec3 position = joint.position + rotate(joint.rotation, local);
    if (time.y >= 0.0)
        position += morphOffsetAt(offsets[range.x + index], time.y);
    positions[range.x + index] = MorphVector(position, hasRoles ? roles[jointIndex] : uint(MorphRole_Keyframed));
}
