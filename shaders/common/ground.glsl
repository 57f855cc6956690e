// Mirrors core/terrain/height_field.cpp.
#include "common/frame.glsl"

layout(binding = 0) uniform sampler2D groundHeights;

vec2 groundSpacing() {
    return (groundExtent.zw - groundExtent.xy) / vec2(textureSize(groundHeights, 0) - 1);
}

// Blended by hand, since a sampler's weights have only 8 bits.
float groundHeight(vec2 point) {
    ivec2 last = textureSize(groundHeights, 0) - 1;
    vec2 at = clamp((point - groundExtent.xy) / groundSpacing(), vec2(0), vec2(last));
    ivec2 low = ivec2(at);
    ivec2 high = min(low + 1, last);
    vec2 blend = at - vec2(low);
    return mix(mix(texelFetch(groundHeights, low, 0).r, texelFetch(groundHeights, ivec2(high.x, low.y), 0).r, blend.x),
               mix(texelFetch(groundHeights, ivec2(low.x, high.y), 0).r, texelFetch(groundHeights, high, 0).r, blend.x),
               blend.y);
}

vec3 groundPoint(vec2 point) {
    return vec3(point.x, groundHeight(point), point.y);
}

vec3 groundNormal(vec2 point) {
    vec2 low = max(point - groundSpacing(), groundExtent.xy);
    vec2 high = min(point + groundSpacing(), groundExtent.zw);
    vec2 rise = vec2(groundHeight(vec2(high.x, point.y)) - groundHeight(vec2(low.x, point.y)),
                     groundHeight(vec2(point.x, high.y)) - groundHeight(vec2(point.x, low.y)));
    vec2 slope = rise / max(high - low, 1e-6);
    return normalize(vec3(-slope.x, 1, -slope.y));
}
