#version 450 core
#include "common/light.glsl"

layout(location = 3) uniform bool thin;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 albedo;
layout(location = 3) flat in uint spotlight; // Spotlight::Level
layout(location = 0) out vec4 colour;

void main() {
    vec3 toEye = normalize(eye - position);
    vec3 facing = normalize(thin && dot(normal, toEye) < 0.0 ? -normal : normal);
    float lit = dot(facing, toSun);
    float sun = sunVisible(shadowPoint(position, lit < 0.0 && thin ? -facing : facing));

    vec3 light = ambientLight(facing) + sunColour * sun * max(lit, 0.0);
    float gloss = 0.0;
    if (thin) {
        // Light that comes through a leaf, or from its neighbours, is warmer than what the sky gives.
        light += sunColour * vec3(1.1, 1.0, 0.4) * (0.08 + sun * max(-lit, 0.0) * (0.55 + glow(position)));
        gloss = 0.06 * sun * step(0.0, lit) * pow(max(dot(facing, normalize(toEye + toSun)), 0.0), 28.0);
    }
    colour = vec4(mix(albedo * light + sunColour * gloss, horizonColour, hazeAt(position)), 1);
    // It glows, so that it shows in shade and in haze, and takes a little light, so that its form does too.
    if (spotlight != 0u)
        colour.rgb = (spotlight == 1u ? vec3(1.0, 0.3, 0.02) : vec3(1.0, 0.03, 0.55)) * (0.6 + 0.2 * light.g);
}
