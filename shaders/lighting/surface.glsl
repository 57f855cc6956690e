// The one shading model of ground, grass, plants and levels. Its response to a light is that of the engine kits.
#include "common/shared.glsl"
#include "lighting/environment.glsl"

struct Surface {
    vec3 albedo;
    vec3 normal;        // On the side that is seen.
    vec3 smoothNormal;  // Of the whole crown or lawn.
    float roughness;
    float metallic;
    SwardResponse response;
};

// The light at a surface, before its own response.
struct Illumination {
    float sun;      // The share that is not shadowed.
    float sky;      // The share that is not hidden by crowns.
    vec3 bounce;    // From the leaves that hide it.
};

struct Shading {
    vec3 direct;
    vec3 ambient;
};

Illumination illuminationOf(float sun, float sky) {
    // The factors are fitted to path-traced forests (tests/clients/lighting.test.js).
    vec3 onLeaves = 1.25 * (sunColour * (0.35 + toSun.y) + 1.5 * skyLight(vec3(0, 1, 0)));
    return Illumination(sun, sky, foliageAlbedo * swardTransmissionTint(foliageAlbedo) * swardScatterAt(sky) * onLeaves);
}

Shading shade(Surface surface, vec3 toCamera, Illumination light) {
    SwardResponse response = surface.response;
    vec3 diffuse = surface.albedo * (1.0 - surface.metallic);
    vec3 tint = mix(vec3(1), surface.albedo / 0.04, surface.metallic);
    // Stylised light has two flat tones, and follows the large shapes.
    vec3 normal = normalize(mix(surface.normal, surface.smoothNormal, stylised) + 1e-5);
    vec3 direct = diffuse * swardDirectLight(response, surface.albedo, surface.normal, toSun, toCamera) +
                  swardSpecular(response, surface.roughness, surface.normal, toSun, toCamera) * tint;
    direct = mix(direct, surface.albedo * 0.5 * smoothstep(-0.1, 0.2, dot(normal, toSun)), stylised);

    vec3 around = ambientLight(normal);
    vec3 through = response.transmission * swardTransmissionTint(surface.albedo);
    vec3 irradiance = mix(around + through * ambientLight(-normal), (0.6 + 0.6 * through) * ambientLight(vec3(0, 1, 0)) + 0.2 * groundRadiance, response.canopy);
    vec3 reflected = ambientLight(reflect(-toCamera, normal)) * tint * swardReflectance(response, surface.roughness, dot(normal, toCamera));
    float open = mix(response.skyVisibility, 1.0, 0.75 * stylised);
    vec3 ambient = open * (light.sky * (diffuse * irradiance + reflected * (1.0 - stylised)) + diffuse * (1.0 + through) * light.bounce);
    vec3 scattered = diffuse * swardScatteredLight(response, surface.albedo, toSun.y) * (sunColour * light.sky * (0.4 + 0.6 * light.sun) + around * light.sky);
    return Shading(sunColour * light.sun * direct, ambient * (1.0 + 0.4 * stylised) + scattered);
}

struct Pixel {
    vec4 colour;
    // For screen-space ambient occlusion: the normal, and the share of the colour that it darkens.
    vec4 normalAndAmbient;
};

// `cover` lies in front of the surface: its light, and the share that it lets through.
Pixel pixelOf(Shading shading, vec3 normal, vec4 cover) {
    vec3 colour = (shading.direct + shading.ambient) * cover.a + cover.rgb;
    return Pixel(vec4(colour, 1), vec4(0.5 + 0.5 * normal, luminanceOf(shading.ambient) * cover.a / (luminanceOf(colour) + 1e-6)));
}
