// A billboard that faces the camera or the sun, and shows the nearest view baked by core/plant/bake/impostor.h. It blends
// the bakes of the two ends of a transition.
#include "common/projection.glsl"
#include "plants/fade.glsl"
#include "plants/instance.glsl"
#include "plants/sample.glsl"
#import "core/plant/bake/impostor.h" azimuths elevations

// Mirrors render/plants/plant_draw.h.
struct ImpostorDraw {
    vec4 first;  // Radius, top, translucency and texture layer.
    vec4 last;
    uint firstPlant;
    uint plantCount;
    uint firstTriangle;
    int cascade;
};

layout(binding = PassUnit) uniform sampler2DArray impostorColours;
layout(binding = NormalsUnit) uniform sampler2DArray impostorNormals;

const float impostorBias = -0.8;

// What is the same all over a billboard.
struct Billboard {
    vec3 layersAndBlend;
    float translucency;
    vec3 toViewer;
    uint key;
    vec2 ditherRange;
};

struct ImpostorVertex {
    vec4 clip;
    vec3 position;
    float shadowOffset;
    vec2 uv;
};

ImpostorVertex impostorVertex(ImpostorDraw draw, InstanceData plant, vec2 corner, out Billboard billboard) {
    const vec2 views = vec2(azimuths, elevations);
    vec3 params = mix(draw.first.xyz, draw.last.xyz, plant.progress);
    params.xy *= plant.scale;

    vec3 centre = vec3(0, 0.5 * params.y, 0);
    vec3 toViewer = cascade < 0 ? normalize(cameraPosition - plant.root - centre) : toSun;
    vec3 right = normalize(vec3(toViewer.z + 1e-5, 0, -toViewer.x));
    vec3 up = cross(toViewer, right);
    float azimuth = (atan(toViewer.x, toViewer.z + 1e-5) - atan(plant.facing.y, plant.facing.x)) / twoPi;
    vec2 view = vec2(mod(round(azimuth * views.x), views.x), clamp(round(degrees(asin(min(toViewer.y, 1.0))) / 40.0), 0.0, views.y - 1.0));
    // The quad has the size of the baked view. Where that shows the trunk, it is shifted to put the trunk's foot on the root.
    float elevation = radians(40.0 * view.y);
    vec2 halfSize = vec2(params.x * plant.widening, centre.y * cos(elevation) + params.x * plant.widening * sin(elevation));
    vec3 toRoot = cascade < 0 ? plant.root - cameraPosition : -toSun;
    float rootHeight = -centre.y * (up.y - toViewer.y * dot(toRoot, up) / min(dot(toRoot, toViewer), -0.5 * length(toRoot) - 1e-6));
    float shift = view.y < 2.0 ? rootHeight + centre.y * cos(elevation) : 0.0;
    vec3 offset = centre + right * halfSize.x * (2.0 * corner.x - 1.0) + up * (shift + halfSize.y * (2.0 * corner.y - 1.0));
    SwardWind air = windAtRoot(plant);
    vec3 position = plant.root + swardBendTrunk(air, swardPlantVelocity(air, plant.height, plant.pliancy), plant.root, plant.height, tilt(plant, offset));
    billboard = Billboard(vec3(draw.first.w, draw.last.w, plant.progress), params.z, toViewer,
                          swardHash(floatBitsToUint(plant.root.x), floatBitsToUint(plant.root.z)), lodDitherRange(plant));

    // Bias depth toward the camera, or sloping ground would clip the half behind the trunk.
    vec4 clip = project(position);
    if (cascade < 0) {
        vec4 nearer = project(position + normalize(cameraPosition - position) * min(params.x, 0.5 * distance(cameraPosition, position)) * (0.3 + 0.5 * abs(toViewer.y)));
        clip.z = nearer.z / nearer.w * clip.w;
    }
    // Sample shadows just sunward of the plant's own shadow quad, so that only its neighbours shade it.
    return ImpostorVertex(clip, position, 0.6 * params.x - dot(offset - centre, toSun),
                          (view + mix(vec2(0.01), vec2(0.99), vec2(corner.x, 1.0 - corner.y))) / views);
}

vec4 impostorTexel(sampler2DArray images, vec3 layersAndBlend, vec2 uv, float level) {
    vec4 texel = textureLod(images, vec3(uv, layersAndBlend.x), level);
    return layersAndBlend.x == layersAndBlend.y ? texel : mix(texel, textureLod(images, vec3(uv, layersAndBlend.y), level), layersAndBlend.z);
}

// The mask is rotated for each plant. With plain alpha to coverage, a dense forest would stay see-through.
int impostorSampleMask(float alpha, uint key, int samples) {
    int covered = int(clamp((alpha - 0.62) * 1.5 + 0.5, 0.0, 1.0) * float(samples) + 0.5);
    int mask = ((1 << covered) - 1) << (key % uint(samples));
    return mask | mask >> samples;
}

// `baked` is the texel of the normals.
ImpostorSample impostorSample(Billboard billboard, vec3 texel, vec4 baked, float shadowOffset) {
    vec3 right = normalize(vec3(billboard.toViewer.z + 1e-5, 0, -billboard.toViewer.x));
    vec3 normal = normalize(mat3(right, cross(billboard.toViewer, right), billboard.toViewer) * (baked.xyz * 2.0 - 1.0));
    vec3 albedo = mix(texel, swardSnowAlbedo, 0.7 * swardSnowOn(normal.y, snowCover, 0.6 * (1.0 - baked.a)));
    return ImpostorSample(style == RenderStyle_Shaded ? albedo : clay, normal, billboard.translucency, baked.a, shadowOffset);
}
