// Skins a plant's vertex, and moves it in the wind.
#include "common/plant_pose.glsl"
#include "plants/draw.glsl"
#include "plants/instance.glsl"
#import "render/frame/frame.h" State

layout(std430, binding = HighlightBuffer) readonly buffer Highlight { uint highlightStates[]; };

struct SkinnedVertex {
    vec3 position;
    vec3 normal;
    vec3 albedo;
    vec4 sky;
    vec2 uv;
};

Joint jointOf(InstanceData plant, uint index) {
    return interpolateJoint(draw.firstPose + index, draw.jointCount, plant.progress * float(draw.keyframeCount - 1u));
}

float stepProgressOf(InstanceData plant) {
    return mix(draw.progressRange.x, draw.progressRange.y, plant.progress);
}

uint highlightOf(uint joint) {
    return draw.hasHighlight ? highlightStates[joint] : 0u;
}

// As `isFadedOut` takes it.
vec2 ditherRangeOf(InstanceData plant, uint highlight, float opacity) {
    vec2 range = vec2(draw.fade < 0.0 ? stepProgressOf(plant) : 0.0, draw.fade > 0.0 ? stepProgressOf(plant) : 1.0);
    // Leaves would hide the highlighted limbs.
    range.y *= opacity * (highlight == Ghosted ? 0.06 : 1.0);
    return mix(lodDitherRange(plant).xx, lodDitherRange(plant).yy, range);
}

SkinnedVertex skinVertex(InstanceData plant, Joint joint, vec3 vertexPosition, vec3 vertexNormal, vec3 tint, vec2 vertexUv) {
    vec3 local = jointLocalPosition(joint, vertexPosition, vertexUv.x, float(draw.kind));
    vec2 uv = vertexUv;
    if (draw.kind == Tubes) {
        float around = mod(uv.x + twoPi / 6.0, twoPi) - twoPi / 2.0;
        uv = vec2((abs(around) + 0.9 * sin(around) * max(1.0 - joint.roundness, 0.0)) * joint.size, -joint.along) * draw.repeatsPerMetre * plant.scale;
    }
    vec3 offset = toWorld(plant, joint.position + rotate(joint.rotation, local)) * plant.scale;
    vec3 normal = toWorld(plant, rotate(joint.rotation, vertexNormal));
    // The base of a trunk and its surface roots follow the ground's slope.
    vec3 inRadii = offset / (mix(draw.trunkRadius.x, draw.trunkRadius.y, plant.progress) * plant.scale + 1e-9);
    offset.y += dot(plant.slope, offset.xz) * (1.0 - smoothstep(0.5, 4.0, inRadii.y)) * (1.0 - smoothstep(6.0, 12.0, length(inRadii.xz)));

    SwardWind air = windAtRoot(plant);
    vec2 velocity = swardPlantVelocity(air, plant.height, plant.pliancy);
    float speed = length(velocity);
    offset += plant.scale * swardBranchSway(air, velocity, plant.root, plant.height, joint.sway);
    if (draw.kind == Organs && draw.isTwoSided) {
        float flutter = swardFlutter(air, plant.root, plant.height, dot(joint.position, vec3(61, 47, 53)) / (plant.height / plant.scale));
        vec3 face = toWorld(plant, rotate(joint.rotation, vec3(0.4, 0, 0.9)));
        offset += face * flutter * speed * min(0.022 * length(local) * plant.scale, 0.008);
        normal += cross(face, normal.yzx) * flutter * 0.04 * speed;
    }
    vec3 position = plant.root + swardBendTrunk(air, velocity, plant.root, plant.height, offset);
    return SkinnedVertex(position, normal, joint.colour * tint * tint, vec4(toWorld(plant, joint.sky.xyz), joint.sky.w), uv);
}
