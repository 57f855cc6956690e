// The light on a plant, near or far.
#include "common/light.glsl"

const vec3 clay = vec3(0.42, 0.41, 0.39);

// `openness` is the share of the sky that the crown leaves, and `sun` what the shadow maps do.
vec3 lightOnPlant(vec3 position, vec3 albedo, vec3 normal, float openness, float sun, float translucency) {
    float lit = dot(normal, toSun);
    vec3 light = ambientLight(normal) * mix(0.27, 1.05, openness) + sunColour * sun * max(lit, 0.0);
    // Light that comes through a leaf, or from its neighbours, has lost more of its blue than reflected light has.
    vec3 through = sunColour * (0.24 * openness * (0.35 + toSun.y) + sun * (1.1 * max(-lit, 0.0) + 0.05) * (0.9 + 2.0 * glow(position)));
    // What a pale petal sends back cannot come through it as well.
    vec3 tint = vec3(1.05, 1.0, mix(0.3, 1.0, min(albedo.b / (albedo.g + 1e-4), 1.0))) * (1.0 - 0.5 * albedo.g);
    return light + translucency * tint * (through + 0.3 * openness * ambientLight(-normal));
}
