#version 450 core
#include "common/projection.glsl"
#include "plants/nearest.glsl"
#include "plants/vertex.glsl"

layout(location = PositionAttribute) in vec3 vertexPosition;
layout(location = JointAttribute) in uint vertexJoint;
layout(location = NormalAttribute) in vec3 vertexNormal;
layout(location = TintAttribute) in vec3 vertexTint;
layout(location = UvAttribute) in vec2 vertexUv;

layout(location = BundlesUniform) uniform uvec3 bundles;  // The first organ, bundles per plant, and organs per bundle.
layout(location = MorphRangeUniform) uniform uvec2 morphRange;  // First vertex, and vertices per bundle (0: no offsets).
layout(std430, binding = OffsetsBuffer) readonly buffer Offsets { MorphVector offsets[]; };

layout(location = 0) out vec2 uv;
layout(location = 1) out vec3 position;
layout(location = 2) centroid out vec3 normal;
layout(location = 3) centroid out vec3 albedo;
layout(location = 4) centroid out vec4 sky;
// A tube shares its first ring with the one below, so only a triangle's last vertex identifies its node.
layout(location = 5) flat out uint highlight;
layout(location = 6) flat out vec2 ditherRange;

void main() {
    InstanceData plant = instances[draw.firstPlant + uint(gl_InstanceID) / bundles.y];
    uint bundle = uint(gl_InstanceID) % bundles.y;
    uint index = draw.firstJoint + bundles.x + bundle * bundles.z + vertexJoint;
    Joint joint = jointOf(plant, index);
    if (style == RenderStyle_Skeleton) {
        float pixel = distance(cameraPosition, plant.root + toWorld(plant, joint.position) * plant.scale) / (focalLength * plant.scale);
        joint.size = sign(joint.size) * pixel * (draw.kind == Organs ? 3.0 : 0.9);
    }
    float opacity = 1.0;
    if (morphRange.y > 0u) {
        MorphVector morph = offsets[morphRange.x + bundle * morphRange.y + uint(gl_VertexID)];
        joint.position += morphOffsetAt(morph, stepProgressOf(plant));
        opacity = morphOpacityAt(morph.role, stepProgressOf(plant));
    }

    SkinnedVertex vertex = skinVertex(plant, joint, vertexPosition, vertexNormal, vertexTint, vertexUv);
    uv = vertex.uv;
    position = vertex.position;
    normal = vertex.normal;
    albedo = vertex.albedo;
    sky = vertex.sky;
    highlight = highlightOf(index);
    ditherRange = ditherRangeOf(plant, highlight, opacity);
    gl_Position = project(position);
}
