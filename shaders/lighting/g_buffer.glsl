// The G-buffer of deferred shading: 128 bits for each sample. The top byte of `x` is its kind.
#include "lighting/surface.glsl"
#import "render/gl/shader_interface.h"

// Square roots spend more of the 8 bits on dark colours. A gust can brighten an albedo past 1.
uint packAlbedo(vec3 albedo, uint topByte) {
    return packUnorm4x8(vec4(sqrt(0.5 * albedo), 0)) | topByte << 24;
}

vec3 unpackAlbedo(uint bits) {
    vec3 stored = unpackUnorm4x8(bits).rgb;
    return 2.0 * stored * stored;
}

// Octahedral encoding (Cigolle et al. 2014, "A survey of efficient representations for independent unit vectors").
vec2 encodeDirection(vec3 direction) {
    vec2 flattened = direction.xz / (abs(direction.x) + abs(direction.y) + abs(direction.z));
    return direction.y >= 0.0 ? flattened : (1.0 - abs(flattened.yx)) * (2.0 * step(0.0, flattened) - 1.0);
}

vec3 decodeDirection(vec2 encoded) {
    float up = 1.0 - abs(encoded.x) - abs(encoded.y);
    return normalize(vec3(encoded - max(-up, 0.0) * (2.0 * step(0.0, encoded) - 1.0), up).xzy);
}

// The ground has too many inputs to store, and little overdraw, so it is shaded first.
uvec4 packPixel(Pixel pixel) {
    return uvec4(ShadedSampleKind << 24, packHalf2x16(pixel.colour.rg), packHalf2x16(pixel.colour.ba), packUnorm4x8(pixel.normalAndAmbient));
}

Pixel unpackPixel(uvec4 bits) {
    return Pixel(vec4(unpackHalf2x16(bits.y), unpackHalf2x16(bits.z)), unpackUnorm4x8(bits.w));
}
