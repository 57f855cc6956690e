#version 450 core
// Water that refracts and reflects a copy of the scene without it.
#include "grass/wind.glsl"
#include "lighting/output.glsl"
#include "lighting/shadows.glsl"
#include "../kits/shaders/water.glsl"

layout(binding = PassUnit) uniform sampler2D scene;
layout(binding = DepthUnit) uniform sampler2D depths;
layout(location = WaterColourUniform) uniform vec4 water;  // The colour and the clarity.

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 flow;

// The texture coordinates and the depth of a point, or of a direction if `w` is 0.
vec3 onScreen(vec4 point) {
    vec4 clip = viewProjection * point;
    return clip.xyz / max(clip.w, 1e-6) * vec3(0.5, 0.5, 1) + vec3(0.5, 0.5, 0);
}

float depthAt(vec2 uv) {
    return textureLod(depths, uv, 0).r;
}

// Marches in screen space from the surface toward the ray's vanishing point. Returns a colour and its weight.
vec4 reflectedScene(vec3 ray) {
#ifdef PREVIEW
    const int steps = 6;
#else
    const int steps = 28;
#endif
    vec3 start = onScreen(vec4(position, 1));
    vec3 span = onScreen(vec4(ray, 0)) * vec3(1, 1, 0) - start;
    vec2 toEdge = (step(0.0, span.xy) - start.xy) / (span.xy + 1e-9);
    span *= min(min(toEdge.x, toEdge.y), 1.0);
    float noise = pixelNoise(gl_FragCoord.xy);
    vec2 range = vec2(0, 1);
    bool isHit = false;
    for (int index = 0; index < steps && !isHit; ++index) {
        range = vec2(index == 0 ? 0.0 : range.y, pow((float(index) + 0.2 + 0.8 * noise) / float(steps), 1.5));
        vec3 at = start + span * range.y;
        // What is nearer than the surface itself cannot be in its reflection.
        float depth = depthAt(at.xy);
        isHit = depth > at.z && depth < start.z;
    }
    for (int index = 0; index < steps / 6 && isHit; ++index) {
        vec3 at = start + span * (0.5 * (range.x + range.y));
        range[depthAt(at.xy) > at.z ? 1 : 0] = 0.5 * (range.x + range.y);
    }
    vec2 uv = start.xy + span.xy * (isHit ? range.y : 1.0);
    float inside = smoothstep(0.0, 0.04, min(1.0 - uv.y, 0.03 + min(uv.x, 1.0 - uv.x)));
    return vec4(textureLod(scene, uv, 0).rgb, inside * float(depthAt(uv) < start.z && dot(ray, cameraBasis[2].xyz) < -0.05));
}

void main() {
    vec3 toCamera = normalize(cameraPosition - position);
    SwardWind air = SwardWind(windAt(position.xz), meanWind, vec2(0), windPhase, windLoop);
    vec4 ripples = swardRipples(position.xz, flow, air, sqrt(length(dFdx(position)) * length(dFdy(position))));
    vec3 normal = ripples.xyz;

    vec2 uv = gl_FragCoord.xy / viewportSize;
    float away = distance(position, cameraPosition);
    float depth = away * (gl_FragCoord.z / max(depthAt(uv), 1e-9) - 1.0) * abs(toCamera.y);
    vec2 bent = onScreen(vec4(position - vec3(normal.x, 0, normal.z) * 0.6 * clamp(depth, 0.0, 0.5), 1)).xy;
    // Refraction makes the view steeper, so the path is at most one and a half times the depth.
    vec3 transmittance = swardWaterTransmittance(water, min(depth, 1e3) * (2.5 - 0.5 * abs(toCamera.y)));
    // The backdrop has no wetness map to keep snow off the bed.
    if (position.xz != clamp(position.xz, groundExtent.xy, groundExtent.zw))
        transmittance *= 1.0 - 0.9 * snowCover;
    vec3 bed = textureLod(scene, depthAt(bent) < gl_FragCoord.z ? bent : uv, 0).rgb;

    float sun = softShadow(position, vec3(0, 1, 0), pixelNoise(gl_FragCoord.xy), 6) * distantShadow(position);
    float sky = skyVisibilityAt(position, vec3(0, 1, 0));
    vec3 deep = water.rgb * (sunColour * toSun.y * (0.25 + 0.75 * sun) + skyLight(vec3(0, 1, 0)) * sky);
    vec3 ray = reflect(-toCamera, normal);
    ray.y = abs(ray.y);
    vec4 near = reflectedScene(ray);
    float glint = swardSpecular(swardPlantResponse(1.0, 0.0), ripples.w, normal, toSun, toCamera);

    // The copy of the scene has the air in it already.
    vec4 front = airInFrontOf(position);
    vec3 reflected = mix(skyRadiance(ray) * sky * front.a + front.rgb, near.rgb, near.a);
    float shore = smoothstep(0.0, 0.025, depth);
    colour = vec4(mix(mix(deep * front.a + front.rgb, bed, transmittance), reflected, swardWaterReflectance(dot(normal, toCamera)) * shore) +
                  sunColour * (sun * min(0.5 * glint, 12.0) * front.a * shore), 1);
    normalAndAmbient = vec4(0.5, 1, 0.5, 0);
}
