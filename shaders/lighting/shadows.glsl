// Samples the sun's shadow maps.
#include "lighting/cascades.glsl"
#include "lighting/sky_light.glsl"

layout(binding = ShadowUnit) uniform sampler2DArray shadowMaps;

// A bilinear comparison with (u, v, layer, depth). A sampler cannot do it, since the compute rasteriser's maps are not in
// a depth format.
float litShareAt(vec4 point) {
    vec2 size = vec2(textureSize(shadowMaps, 0));
    vec2 at = point.xy * size + 0.5;
    vec4 lit = step(textureGather(shadowMaps, vec3(floor(at) / size, point.z)), point.wwww);
    vec2 columns = mix(lit.wz, lit.xy, fract(at.y));
    return mix(columns.x, columns.y, fract(at.x));
}

// Returns (u, v, layer, depth) in the finest cascade that contains the point, or a negative layer if none does. The
// point is offset by `bias` texels, against shadow acne.
vec4 shadowCoord(vec3 position, vec3 bias) {
    vec3 point = (toSunView * vec4(position, 1)).xyz;
    vec3 offset = mat3(toSunView) * bias;
    for (int layer = 0; layer < cascadeCount; ++layer) {
        vec4 region = cascades[layer];
        vec3 biased = point + offset * region.w;
        vec2 uv = (biased.xy - region.xy) * region.z;
        if (all(lessThan(abs(uv - 0.5), vec2(0.49))))
            return vec4(uv, layer, clamp(biased.z, 1e-5, 1.0));
    }
    return vec4(-1);
}

// A single tap, for what is too small to show a penumbra.
float hardShadow(vec3 position, vec3 normal) {
    vec4 point = shadowCoord(position, 1.5 * (normal + toSun));
    return point.z < 0.0 ? 1.0 : litShareAt(point);
}

// The penumbra widens with the distance to what casts it (Fernando 2005, "Percentage-closer soft shadows"). `normal`
// is that of the side that faces the sun, and `noise` turns the taps.
float softShadow(vec3 position, vec3 normal, float noise, const int taps) {
#ifdef PREVIEW
    return hardShadow(position, normal);
#else
    vec4 point = shadowCoord(position, 1.8 * (normal + toSun));
    vec4 region = cascades[max(int(point.z), 0)];
    mat2 turn = mat2(cos(twoPi * noise), sin(twoPi * noise), -sin(twoPi * noise), cos(twoPi * noise)) * region.z;
    // A wide kernel would find the surface itself where that is tilted to the sun.
    float incidence = clamp(dot(normal, toSun), 0.3, 1.0);
    float slope = sqrt(1.0 - incidence * incidence) / (incidence * shadowDepthRange);

    float widest = clamp(sunRadius * min((1.0 - point.w) * shadowDepthRange, 20.0), region.w, 40.0 * region.w);
    vec2 blockers = vec2(0, 1e-6);
    for (int tap = 0; tap < taps / 2; ++tap) {
        vec2 offset = tap == 0 ? vec2(0) : discPoint(tap, taps / 2) * widest;
        float above = textureLod(shadowMaps, vec3(point.xy + turn * offset, point.z), 0).r - point.w;
        blockers += above > slope * length(offset) ? vec2(above, 1) : vec2(0);
    }
    float radius = clamp(sunRadius * blockers.x / blockers.y * shadowDepthRange, region.w, widest);
    float sum = 0.0;
    for (int tap = 0; tap < taps; ++tap) {
        vec2 offset = discPoint(tap, taps);
        sum += litShareAt(point + vec4(turn * offset * radius, 0, slope * length(offset) * (radius - region.w)));
    }
    return point.z < 0.0 ? 1.0 : sum / float(taps);
#endif
}

// The shadow of the nearby grass. `bias` is in metres toward the sun.
float grassShadow(vec3 position, float bias) {
#ifdef PREVIEW
    return 1.0;
#else
    vec4 region = cascades[grassCascade];
    vec3 point = (toSunView * vec4(position + toSun * (bias + 2.0 * region.w), 1)).xyz;
    vec2 uv = (point.xy - region.xy) * region.z;
    bool isInside = grassShadowRange > 0.0 && all(lessThan(abs(uv - 0.5), vec2(0.5)));
    return isInside ? litShareAt(vec4(uv, cascadeCount, clamp(point.z, 1e-5, 1.0))) : 1.0;
#endif
}
