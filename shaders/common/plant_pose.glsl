// Mirrors core/plant/plant_mesh.h: a vertex rides on a joint, whose pose is blended between two keys.

struct PackedPose {
    vec3 position;
    float size;
    uvec2 rotation;
    uvec2 colour;
    float along;
    uint sky;
    vec2 sway;
};

layout(std430, binding = 0) readonly buffer Poses { PackedPose poses[]; };

struct Joint {
    vec3 position;
    float size;
    vec4 rotation;
    vec3 colour;
    float roundness;
    float along;
    vec4 sky;
    vec2 sway;
};

vec3 rotate(vec4 rotation, vec3 vector) {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

vec4 rotationOf(PackedPose pose) {
    return vec4(unpackSnorm2x16(pose.rotation.x), unpackSnorm2x16(pose.rotation.y));
}

vec4 colourOf(PackedPose pose) {
    return vec4(unpackUnorm2x16(pose.colour.x), unpackUnorm2x16(pose.colour.y));
}

Joint jointAt(uint joint, uint joints, float key) {
    PackedPose from = poses[uint(floor(key)) * joints + joint];
    PackedPose to = poses[uint(ceil(key)) * joints + joint];
    float blend = fract(key);
    vec4 first = rotationOf(from);
    vec4 second = rotationOf(to);
    vec4 colour = mix(colourOf(from), colourOf(to), blend);
    return Joint(mix(from.position, to.position, blend), mix(from.size, to.size, blend),
                 normalize(mix(first, dot(first, second) < 0.0 ? -second : second, blend)), colour.rgb, 3.0 * colour.a,
                 mix(from.along, to.along, blend), mix(unpackSnorm4x8(from.sky), unpackSnorm4x8(to.sky), blend),
                 mix(from.sway, to.sway, blend));
}

// How far a ring reaches out at that angle, as a share of its radius.
float ringReach(float angle, float roundness) {
    vec2 halfSide = 1.04719755 / exp2(floor(roundness) + vec2(0, 1));
    vec2 reach = cos(halfSide) / cos(mod(vec2(angle), 2.0 * halfSide) - halfSide);
    return mix(reach.x, reach.y, fract(roundness));
}

// Batch::Kind
const float tubes = 0.0;
const float organs = 2.0;
const float stretchedStems = 3.0;

// From the joint, in its frame. On a tube, `angle` is the one around it.
vec3 onJoint(Joint joint, vec3 vertex, float angle, float kind) {
    vec3 local = vertex * joint.size;
    if (kind == tubes)
        local *= ringReach(angle, joint.roundness);
    else if (kind == stretchedStems)
        local.y = vertex.y * joint.along;
    return local;
}
