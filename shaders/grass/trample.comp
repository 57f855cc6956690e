#version 450 core
// One thread a texel: how the grass there is pushed by all that has passed within its time of recovery.
#include "grass/air.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// Mirrors core/grass/trampling.h.
struct Tread {
    vec2 from;
    vec2 to;
    vec2 heading;
    vec2 recovered;
    float radius;
    float crops;
};

layout(std430, binding = 0) readonly buffer Treads { Tread treads[]; };
layout(rgba16f, binding = 0) writeonly uniform image2D distortion;

void main() {
    vec2 point = trampleWindow.xy + vec2(gl_GlobalInvocationID.xy) / (trampleScale * vec2(imageSize(distortion)));
    vec2 way = vec2(0);
    float weights = 1e-12;
    float hardest = 0.0;
    float cropped = 0.0;
    for (int index = 0; index < treads.length(); ++index) {
        Tread tread = treads[index];
        vec2 line = tread.to - tread.from;
        float along = clamp(dot(point - tread.from, line) / max(dot(line, line), 1e-12), 0.0, 1.0);
        vec2 aside = (point - tread.from - line * along) / tread.radius;
        if (dot(aside, aside) > 2.0)
            continue;
        if (tread.crops > 0.0) {
            cropped = max(cropped, 0.85 * (1.0 - smoothstep(0.8, 1.2, length(aside))) * (1.0 - mix(tread.recovered.x, tread.recovered.y, along)));
            continue;
        }
        float press = (1.0 - smoothstep(0.6, 1.4, length(aside))) * (1.0 - smoothstep(0.0, 1.0, mix(tread.recovered.x, tread.recovered.y, along)));
        // The hardest press has by far the most say, and yet another takes over from it smoothly.
        float weight = pow(press, 6.0);
        vec2 push = 1.5 * aside + 0.6 * tread.heading;
        way += weight * push / max(length(push), 0.25);
        weights += weight;
        hardest = max(hardest, press);
    }
    way /= weights;
    imageStore(distortion, ivec2(gl_GlobalInvocationID.xy), vec4(way / max(length(way), 0.35) * hardest, hardest, cropped));
}
