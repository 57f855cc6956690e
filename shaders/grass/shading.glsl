// The light on a blade or a tuft. The including shader declares `layer`.
#include "grass/canopy.glsl"
#include "grass/colours.glsl"
#include "lighting/shadows.glsl"
#include "lighting/surface.glsl"

// The grass around an instance, as it looks from afar.
struct Canopy {
    vec3 albedo;
    float leafArea;
    float gust;
};

// `colours` are those of the root and the tip.
Canopy canopyOf(uvec2 colours) {
    vec4 root = unpackRootColour(colours.x);
    return Canopy(mix(root.rgb, unpackTipColour(colours.y), layer.technique == GrassTechnique_Blades ? 0.33 : 0.45), root.a, unpackGust(colours.y));
}

vec2 skyAndSunOf(uint facingAndLight) {
    return unpackSnorm4x8(facingAndLight).zw;
}

Illumination illuminationOfGrass(vec2 skyAndSun, float sun) {
    return illuminationOf(sun * skyAndSun.y, skyAndSun.x * skyAndSun.x);
}

// `canopy` is as for `swardGrassResponse`. `mapped` is the share of the grass's shadow that `light` has already.
Shading shadeGrass(vec3 position, vec3 albedo, vec3 normal, vec3 ground, float canopy, float above, float mapped, float random, Illumination light) {
    vec3 toCamera = normalize(cameraPosition - position);
    float extinction = swardExtinction(dot(ground, toSun)) * swardHotSpot(toSun, toCamera) * (1.0 - mapped);
    SwardResponse response = swardGrassResponse(canopy, above, 0.0, 1.0, extinction);
    response.direct = swardSunFleck(response, random);
    light.sun *= smoothstep(-0.1, 0.1, dot(ground, toSun));
    return shade(Surface(albedo, normal, ground, mix(swardBladeRoughness, swardCanopyRoughness(layer.canopyFit.xyz), canopy), 0.0, response), toCamera, light);
}

// What covers an instance, as its light and the share that it lets through: the air, and the mean colour of the grass.
// A widened instance replaces many, and would look like a coarse speck at full contrast, so it fades to that colour, as
// the ground between the instances does.
vec4 distanceCover(Canopy canopy, vec3 position, vec3 ground, Illumination light) {
    float far = layer.useImageColours || layer.technique == GrassTechnique_Sprites ? 0.0 : 0.85 * swardCanopyBlend(distance(cameraPosition, position), layer.thinningStart);
    vec3 toCamera = normalize(cameraPosition - position);
    float brightness = canopyBrightness(toCamera, ground, layer.pliancy, canopy.gust, layer.canopyFit);
    SwardResponse response = swardGrassResponse(1.0, 0.0, canopy.leafArea, dot(ground, toCamera), 0.0);
    Shading shading = shade(Surface(canopy.albedo, ground, ground, swardCanopyRoughness(layer.canopyFit.xyz), 0.0, response), toCamera, light);
    vec4 air = airInFrontOf(position);
    return vec4((shading.direct + shading.ambient) * brightness * far * air.a + air.rgb, (1.0 - far) * air.a);
}
