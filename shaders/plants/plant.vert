#version 450 core
#include "common/casting.glsl"
#include "common/plant_pose.glsl"
#include "plants/stance.glsl"

layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in uint vertexJoint;
layout(location = 2) in vec3 vertexNormal;
layout(location = 3) in vec3 vertexTint;
layout(location = 4) in vec2 vertexUv;

layout(location = 0) uniform uvec4 run;    // The first stance, instances a plant, the first joint, and copies an instance.
layout(location = 1) uniform uvec2 keys;   // Joints a key, and keys.
layout(location = 2) uniform vec3 batch;   // Batch::Kind, tiles a metre, and whether it is thin.
layout(location = 5) uniform bool spotlit;
layout(std430, binding = 1) readonly buffer Spotlight { uint levels[]; };

layout(location = 0) out vec2 uv;
layout(location = 1) out vec3 position;
layout(location = 2) centroid out vec3 normal;
layout(location = 3) centroid out vec3 albedo;
layout(location = 4) centroid out vec4 sky;
// A tube shares its first ring with the one below, so only a triangle's last vertex tells whose it is.
layout(location = 5) flat out uint spotlight;

const float tubes = 0.0;
const float organs = 2.0;
const float stretchedStems = 3.0;

void main() {
    Stance plant = stances[run.x + uint(gl_InstanceID) / run.y];
    uint index = run.z + uint(gl_InstanceID) % run.y * run.w + vertexJoint;
    Joint joint = jointAt(index, keys.x, plant.progress * float(keys.y - 1u));
    if (style == skeleton) {
        float pixel = distance(eye, plant.root + turned(plant, joint.position) * plant.scale) / (focalLength * plant.scale);
        joint.size = sign(joint.size) * pixel * (batch.x == organs ? 3.0 : 0.9);
    }

    vec3 local = vertexPosition * joint.size;
    uv = vertexUv;
    if (batch.x == tubes) {
        local *= ringReach(uv.x, joint.roundness);
        float around = mod(uv.x + turn / 6.0, turn) - turn / 2.0;
        uv = vec2((abs(around) + 0.9 * sin(around) * max(1.0 - joint.roundness, 0.0)) * joint.size, -joint.along) * batch.y * plant.scale;
    } else if (batch.x == stretchedStems) {
        local.y = vertexPosition.y * joint.along;
    }
    vec3 offset = turned(plant, joint.position + rotate(joint.rotation, local)) * plant.scale;
    normal = turned(plant, rotate(joint.rotation, vertexNormal));
    // The foot of a trunk follows the slope.
    if (batch.x == tubes)
        offset.y += dot(plant.slope, offset.xz) * max(1.0 - joint.along / (4.0 * joint.size + 1e-9), 0.0);

    vec2 velocity = windOn(plant);
    float speed = length(velocity);
    float branchAngle = swing(plant, 2.6 * trunkHertz(plant));
    vec2 wave = mat2(cos(branchAngle), -sin(branchAngle), sin(branchAngle), cos(branchAngle)) * joint.sway;
    offset += plant.scale * 0.006 * vec3(velocity * (0.6 * length(joint.sway) + wave.x), 0.6 * speed * wave.y).xzy;
    if (batch.x == organs && batch.z > 0.0) {
        float flutter = sin(swing(plant, 2.3 + trunkHertz(plant)) + dot(joint.position, vec3(61, 47, 53)) / (plant.height / plant.scale));
        vec3 face = turned(plant, rotate(joint.rotation, vec3(0.4, 0, 0.9)));
        offset += face * flutter * speed * min(0.022 * length(local) * plant.scale, 0.008);
        normal += cross(face, normal.yzx) * flutter * 0.04 * speed;
    }
    position = plant.root + bent(plant, velocity, offset);

    albedo = joint.colour * vertexTint * vertexTint;
    sky = vec4(turned(plant, joint.sky.xyz), joint.sky.w);
    spotlight = spotlit ? levels[index] : 0u;
    gl_Position = projected(position);
}
