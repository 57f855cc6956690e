#version 450 core
// A quad that faces the eye or the sun, and shows the nearest view of core/plant/baking.h.
#include "common/casting.glsl"
#include "common/hash.glsl"
#include "plants/stance.glsl"

layout(location = 0) uniform uvec2 troop;   // The first stance, and how many there are.
layout(location = 1) uniform vec3 earlier;  // Radius, top and translucency at the first key.
layout(location = 2) uniform vec3 later;

layout(location = 0) centroid out vec2 uv;
layout(location = 1) flat out vec2 blendAndTranslucency;
layout(location = 2) centroid out vec3 position;
layout(location = 3) flat out vec3 toViewer;
layout(location = 4) centroid out vec3 sunward;
layout(location = 5) flat out uint plantKey;

const vec2 views = vec2(4, 3);

void main() {
    uint member = uint(gl_InstanceID) * 64u + uint(gl_VertexID) / 4u;
    Stance plant = stances[troop.x + min(member, troop.y - 1u)];
    vec2 corner = member < troop.y ? vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) : vec2(0);
    vec3 form = mix(earlier, later, plant.progress);
    form.xy *= plant.scale;

    vec3 centre = vec3(0, 0.5 * form.y, 0);
    toViewer = cascade < 0 ? normalize(eye - plant.root - centre) : toSun;
    vec3 right = normalize(vec3(toViewer.z + 1e-5, 0, -toViewer.x));
    vec3 up = cross(toViewer, right);
    vec2 reach = vec2(form.x * plant.widening, centre.y * up.y + form.x * plant.widening * abs(toViewer.y));
    vec3 offset = centre + right * reach.x * (2.0 * corner.x - 1.0) + up * reach.y * (2.0 * corner.y - 1.0);
    position = plant.root + bent(plant, windOn(plant), offset);

    float around = (atan(toViewer.x, toViewer.z + 1e-5) - atan(plant.facing.y, plant.facing.x)) / turn;
    vec2 view = vec2(mod(round(around * views.x), views.x), clamp(round(degrees(asin(min(toViewer.y, 1.0))) / 40.0), 0.0, 2.0));
    uv = (view + mix(vec2(0.01), vec2(0.99), vec2(corner.x, 1.0 - corner.y))) / views;
    plantKey = combine32(floatBitsToUint(plant.root.x), floatBitsToUint(plant.root.z));
    blendAndTranslucency = vec2(plant.progress, form.z);
    // Just before its own quad, as the sun sees that, where the maps hold only the shade of neighbours.
    sunward = position + toSun * (0.6 * form.x - dot(offset - centre, toSun));

    // Brought forward, or a slope would cut off the half that lies behind the trunk.
    gl_Position = projected(position);
    if (cascade < 0) {
        vec4 nearer = projected(position + normalize(eye - position) * min(form.x, 0.5 * distance(eye, position)) * (0.3 + 0.5 * abs(toViewer.y)));
        gl_Position.z = nearer.z / nearer.w * gl_Position.w;
    }
}
