// Far grass as one surface. A widened plant stands for many, and would be a coarse speck if it kept all its contrast, so
// plants and the ground between them both fade into the colour that the many would give together.
#include "common/light.glsl"
#include "grass/air.glsl"

// From 0 at `thinnedFrom`, the distance at which thinning starts, toward 1.
float canopyShare(float range, float thinnedFrom) {
    return 1.0 - min(thinnedFrom / range, 1.0);
}

// Along the blades, which lean with the wind, the eye sees into the dark between them; at a slant, only their lit tips.
// `fit` holds the share of full light for each, the power of the slant that leads between them, and the glow.
vec3 canopyLight(vec3 position, vec3 ground, float sun, float pliancy, float gust, vec4 fit) {
    vec3 along = normalize(ground + 0.35 * vec3(bendIn(meanWind, pliancy, 0.25), 0).xzy);
    float slant = 1.0 - min(abs(dot(normalize(eye - position), along)), 1.0);
    vec3 light = ambientLight(ground) + sunColour * sun * (0.9 * max(dot(ground, toSun), 0.0) + vec3(1.1, 1.0, 0.35) * fit.w * glow(position));
    return light * (1.0 + 0.6 * gust) * mix(fit.x, fit.y, pow(slant + 1e-6, fit.z));
}
