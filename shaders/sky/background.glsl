// The sky, as the camera sees it.
#include "lighting/environment.glsl"
#include "sky/cloud_layer.glsl"

layout(binding = PassUnit) uniform sampler2D clouds;  // On the screen.
layout(binding = SecondInputUnit) uniform sampler2D hdri;
layout(location = SkyOptionsUniform) uniform vec3 options;  // 1 or 0: transparent, with clouds, with the sun's disc.
layout(location = HdriUniform) uniform vec2 hdriGainAndAzimuth;

vec4 cloudsToward(vec3 ray, vec2 uv) {
    float away = distanceToCloudBase(ray);
#ifdef PREVIEW
    float coverage = cloudCoverageAt(cameraPosition.xz + ray.xz * (1.15 * away));
    vec3 light = cloudSunColour * mix(0.55, 0.2, smoothstep(0.2, 0.9, coverage)) + 0.9 * skyLight(vec3(0, 1, 0));
    return vec4(light, 1) * smoothstep(0.08, 0.3, coverage) * cloudContrastAt(away);
#else
    // Four taps smooth out the noise of the ray march.
    vec2 texel = 0.7 / vec2(textureSize(clouds, 0));
    return 0.25 * (textureLod(clouds, uv + texel, 0) + textureLod(clouds, uv - texel, 0) +
                   textureLod(clouds, uv + texel * vec2(1, -1), 0) + textureLod(clouds, uv - texel * vec2(1, -1), 0));
#endif
}

vec3 proceduralSky(vec3 ray, vec2 uv) {
    vec3 sky = skyRadiance(ray);
#ifndef PREVIEW
    float away = distanceToCloudBase(ray);
    vec2 onDeck = (cameraPosition.xz + ray.xz * away - cloudOffset) / cloudTileMetres;
    float thickness = 0.6 * textureLod(cloudNoise, 1.3 * onDeck, 0).r + 0.28 * textureLod(cloudNoise, 3.7 * onDeck.yx, 0).r +
                      0.12 * textureLod(cloudNoise, -9.1 * onDeck, 0).r;
    sky *= mix(vec3(1), mix(vec3(0.9), vec3(0.3, 0.33, 0.38), smoothstep(0.1, 0.9, thickness)), overcast * cloudContrastAt(0.8 * away));
#endif
    // The true disc would be far too bright for half floats and for the bloom.
    float fromSun = distance(ray, toSun);
    sky += options.z * sunColour * (60.0 * (1.0 - smoothstep(0.006, 0.009, fromSun)) + 0.7 * exp(-fromSun / 0.025) + 0.1 * exp(-fromSun / 0.15));
    vec4 cloud = cloudsToward(ray, uv) * options.y;
    sky = sky * (1.0 - cloud.a) + cloud.rgb;
    return ray.y < 0.0 ? mix(skyRadiance(ray), 0.3 * skyLight(vec3(0, 1, 0)), 1.0 - exp(ray.y * 9.0)) : sky;
}

vec4 backgroundAt(vec2 uv) {
    vec3 ray = viewRay(uv);
#ifdef HDRI
    vec2 at = vec2((atan(ray.z, ray.x) - hdriGainAndAzimuth.y) / twoPi + 0.5, acos(clamp(ray.y, -1.0, 1.0)) * 2.0 / twoPi);
    vec3 sky = textureLod(hdri, at, 0).rgb * hdriGainAndAzimuth.x;
#else
    vec3 sky = proceduralSky(ray, uv);
#endif
    // The sky has its haze already, but not the fog.
    vec4 air = airInFrontOf(cameraPosition + ray * min(2000.0, 3e6 * fogPerMetre));
    return options.x > 0.0 ? vec4(0) : vec4(sky * air.a + air.rgb, 1);
}
