// The land beyond the ground's edge. It starts with the edge's heights, so that a valley or a river goes on into it.
#include "common/frame.glsl"
#include "common/shared.glsl"
#import "render/ground/backdrop_pass.h" backdropBlendInSizes

layout(location = BackdropShapeUniform) uniform vec2 levelAndHills;

// How far the edge's features have moved sideways at a point, so that they meander.
vec2 meanderAt(vec2 point) {
    vec2 away = abs(point - clamp(point, groundExtent.xy, groundExtent.zw));
    float size = distance(groundExtent.xy, groundExtent.zw);
    return (0.045 * size * sin(away * 22.0 / size) * smoothstep(0.0, 0.15 * size, away)).yx;
}

// From 1 at the edge to 0 where nothing is left of its heights.
float edgeShareAt(vec2 point) {
    return 1.0 - smoothstep(0.0, backdropBlendInSizes * distance(groundExtent.xy, groundExtent.zw), distance(point, clamp(point, groundExtent.xy, groundExtent.zw)));
}

float backdropHeight(vec2 point, float edgeHeight) {
    float away = distance(point, clamp(point, groundExtent.xy, groundExtent.zw));
    float size = distance(groundExtent.xy, groundExtent.zw);
    // Hills grow with the distance, so that each range shows above the one in front.
    float hills = (swardNoise(point / 170.0, 11u) - 0.5) * min(0.05 * away, 16.0) +
                  (swardNoise(point / 830.0, 12u) - 0.35) * min(0.055 * away, 120.0) * smoothstep(100.0, 700.0, away) +
                  (swardNoise(point / 3900.0, 13u) - 0.3) * min(0.06 * away, 650.0) * smoothstep(1500.0, 6000.0, away);
    return mix(levelAndHills.x, edgeHeight, edgeShareAt(point)) + levelAndHills.y * hills * smoothstep(0.0, 0.5 * size, away);
}
