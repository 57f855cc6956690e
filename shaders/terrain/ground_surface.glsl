// Shades the ground, with the grass that covers it and the viewing aids.
#include "common/site.glsl"
#include "grass/canopy.glsl"
#include "lighting/shadows.glsl"

layout(binding = PassUnit) uniform sampler2D groundCover;
layout(location = FarGrassUniform) uniform vec3 farGrass;  // Thinning start, draw distance and pliancy.
layout(location = CanopyFitUniform) uniform vec4 canopyFit;

#ifdef MATERIALS
layout(binding = SplatUnit) uniform sampler2D ground_splat;
layout(binding = GroundAtlasUnit) uniform sampler2D ground_atlas;
layout(location = GroundLayerCountUniform) uniform int ground_layer_count;
layout(location = GroundLayersUniform) uniform vec4 ground_layers[24];
#include "../kits/shaders/ground_material.glsl"
#endif

struct GroundPoint {
    vec3 position;
    mat2x3 slopes;  // Its screen-space derivatives.
    vec2 pixel;
};

// What `fwidth` gives of its x and z.
vec2 footprintOf(GroundPoint point) {
    return abs(point.slopes[0].xz) + abs(point.slopes[1].xz);
}

// `shelter` is as for `swardSnowOn`.
void addSnow(inout Surface bare, GroundPoint point, float shelter) {
    vec3 position = point.position;
    float pixel = length(footprintOf(point));
    float drifts = swardMottleOctave(position.xz, 0.6, pixel) + 0.5 * swardMottleOctave(position.xz, 3.1, pixel);
    float snow = swardSnowOn(mix(bare.smoothNormal.y, bare.normal.y, 0.4), snowCover, shelter + 0.45 * drifts);
    vec2 bumps = vec2(drifts, swardMottleOctave(position.zx, 0.8, pixel) + 0.5 * swardMottleOctave(position.zx, 4.3, pixel));
    bare.albedo = mix(bare.albedo, swardSnowAlbedo, snow);
    bare.normal = normalize(mix(bare.normal, bare.smoothNormal + 0.3 * vec3(bumps, 0).xzy, 0.9 * snow));
    bare.roughness = mix(bare.roughness, 0.9, snow);
    bare.metallic *= 1.0 - snow;
}

// The premultiplied colour and the coverage of the grass.
vec4 coverAt(vec2 point) {
    return textureLod(groundCover, (point - groundExtent.xy) / (groundExtent.zw - groundExtent.xy), 0);
}

// Lines fade out before they become dense enough to alias.
float gridLines(GroundPoint point, float metres) {
    vec2 pixel = footprintOf(point) / metres;
    vec2 lines = (1.0 - min(abs(fract(point.position.xz / metres + 0.5) - 0.5) / max(pixel, 1e-9), 1.0)) * (1.0 - smoothstep(0.05, 0.3, pixel));
    return max(lines.x, lines.y);
}

// `bare` is the surface without grass. `missing` is as for `swardGroundSurface`.
Shading shadeGround(Surface bare, GroundPoint point, vec4 cover, float missing, float sun) {
    vec3 position = point.position;
    vec3 toCamera = normalize(cameraPosition - position);
    vec3 up = bare.smoothNormal;
    float gust = swardGustStrength(windAt(position.xz), meanWindSpeed, farGrass.z) * (1.0 - smoothstep(2.0, 8.0, length(footprintOf(point))));
    float extinction = swardExtinction(dot(up, toSun)) * swardHotSpot(toSun, toCamera) * (1.0 - grassShadowShare(position));
    SwardGround ground = swardGroundSurface(bare.albedo, cover, missing, canopyBrightness(toCamera, up, farGrass.z, gust, canopyFit),
                                            dot(up, toCamera), extinction);
    Surface surface = Surface(ground.albedo, normalize(mix(bare.normal, up, cover.a)), up, mix(mix(bare.roughness, 1.0, cover.a), swardCanopyRoughness(canopyFit.xyz), ground.response.canopy),
                              bare.metallic * (1.0 - cover.a), ground.response);
    float nearGrass = mix(grassShadow(position, 0.0), 1.0, max(ground.response.canopy, stylised));
    return shade(surface, toCamera, illuminationOf(sun * nearGrass * distantShadow(position), skyVisibilityAt(position, up)));
}

// `isGround` is 0 for an object that the materials, the painted site and the grass do not apply to.
Pixel groundPixel(Surface bare, GroundPoint point, float isGround, vec3 emission) {
    vec3 position = point.position;
    float takesGrass = isGround * smoothstep(0.05, 0.3, bare.smoothNormal.y);
    float wetness = 0.0;
#ifdef MATERIALS
    vec2 uv = (position.xz - groundExtent.xy) / (groundExtent.zw - groundExtent.xy);
#ifdef PREVIEW
    const bool isCoarse = true;
#else
    const bool isCoarse = false;
#endif
    SwardSoil soil = swardSoilAt(bare.albedo, uv, position, bare.normal, point.slopes[0], point.slopes[1], isCoarse);
    if (isGround > 0.5) {
        bare.albedo = soil.albedo;
        bare.normal = soil.normal;
        bare.roughness = min(bare.roughness, soil.roughness);
        wetness = soil.wetness;
    }
#endif
    vec4 cover = takesGrass * coverAt(position.xz);
    vec2 site = mix(vec2(1), siteAt(position.xz), takesGrass);
    cover.rgb = mix(cover.rgb, straw * cover.a, 0.9 * wiltIn(site));
    cover *= mix(0.65, 1.0, vigourIn(site));
    bare.albedo = mix(bare.albedo, 0.5 * bare.albedo + 0.5 * straw, 0.6 * (1.0 - site.x));
    float mottling = 1.0 + takesGrass * swardMottle(position.xz, length(footprintOf(point)));
    bare.albedo *= mottling;
    cover.rgb *= mottling;
#ifdef SNOW
    addSnow(bare, point, 1.5 * wetness + 1.1 * (1.0 - skyVisibilityAt(position, bare.smoothNormal)));
#endif
#ifdef MATERIALS
    if (showsMask)
        bare.albedo = mix(vec3(0.6 * luminanceOf(bare.albedo) + 0.04), vec3(0.8, 0.08, 0.5), isGround * swardSplatAt(uv, 2.0).g);
#endif

    float sun = softShadow(position, bare.smoothNormal, pixelNoise(point.pixel), 12);
    Shading shading = shadeGround(bare, point, cover, swardMissingGrass(distance(cameraPosition, position), farGrass.xy), sun);
    shading.direct += emission;
    vec4 front = airInFrontOf(position);
    if (showsGrid) {
        float line = max(0.45 * gridLines(point, 1.0), 0.9 * gridLines(point, 10.0));
        front += front.a * line * vec4(0.7 * (ambientLight(bare.smoothNormal) + sunColour * sun * toSun.y), -1);
    }
    Pixel pixel = pixelOf(shading, bare.smoothNormal, front);
    pixel.normalAndAmbient.a *= 1.0 - 0.7 * cover.a;
    vec2 stripes = step(fract((point.pixel.x + vec2(1, -1) * point.pixel.y) / 14.0), 0.5 * (1.0 - site) - 0.004) * 0.7 * showsSite;
    pixel.colour.rgb = mix(mix(pixel.colour.rgb, vec3(0.9, 0.35, 0.03), stripes.x), vec3(0.03, 0.04, 0.2), stripes.y);
    return pixel;
}

Surface matteSurface(vec3 albedo, vec3 normal) {
    return Surface(albedo, normal, normal, 1.0, 0.0, swardPlantResponse(1.0, 0.0));
}
