// Mirrors core/plant/plant_mesh.h: a vertex rides on a joint, whose pose is blended between two keys.

struct PackedPose {
    vec3 position;
    float size;
    uvec2 rotation;
    uvec2 colour;
};

layout(std430, binding = 0) readonly buffer Poses { PackedPose poses[]; };

layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in uint vertexJoint;
layout(location = 2) in vec3 vertexNormal;
layout(location = 3) in float vertexShade;

layout(location = 0) uniform mat4 placement;
layout(location = 1) uniform uint joints;
layout(location = 2) uniform float key;

struct PosedVertex {
    vec3 position;
    vec3 normal;
    vec3 colour;
};

vec3 rotate(vec4 rotation, vec3 vector) {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

vec4 rotationOf(PackedPose pose) {
    return vec4(unpackSnorm2x16(pose.rotation.x), unpackSnorm2x16(pose.rotation.y));
}

vec3 colourOf(PackedPose pose) {
    return vec3(unpackUnorm2x16(pose.colour.x), unpackUnorm2x16(pose.colour.y).x);
}

PosedVertex posedVertex() {
    PackedPose from = poses[uint(floor(key)) * joints + vertexJoint];
    PackedPose to = poses[uint(ceil(key)) * joints + vertexJoint];
    float blend = fract(key);
    vec4 first = rotationOf(from);
    vec4 second = rotationOf(to);
    vec4 rotation = normalize(mix(first, dot(first, second) < 0.0 ? -second : second, blend));
    vec3 position = mix(from.position, to.position, blend) + rotate(rotation, vertexPosition * mix(from.size, to.size, blend));
    return PosedVertex((placement * vec4(position, 1)).xyz, normalize(mat3(placement) * rotate(rotation, vertexNormal)),
                       mix(colourOf(from), colourOf(to), blend) * vertexShade);
}
