// The targets of the compute rasteriser. render/frame/compute_rasteriser.h mirrors the uniforms.
#import "render/gl/shader_interface.h"

layout(std140, binding = RasterBlock) uniform RasterUniforms {
    vec4 sampleX;  // Within a pixel.
    vec4 sampleY;
    ivec2 size;
    int samples;
    bool writesIds;  // In the second of two passes, for want of 64-bit atomics.
} raster;

// The camera's visibility buffer, after a header whose first word counts the triangles. A depth is stored as its bits,
// which sort as the depths do.
layout(std430, binding = RasterTargetBuffer) coherent buffer TargetVectors { uvec4 targetVectors[]; };

// Neighbouring threads fill neighbouring rows, so the layout is column-major.
uint pixelIndex(ivec2 pixel) {
    return uint(pixel.x * raster.size.y + pixel.y);
}

// The first of a pixel's two vectors. Each sample has a triangle's id, and then a depth.
uint sampleVector(ivec2 pixel) {
    return rasterHeaderWords / 4u + 2u * pixelIndex(pixel);
}

// Last comes a word for each pixel: a depth that none of its samples is behind.
uint farthestWord(ivec2 pixel) {
    return 4u * sampleVector(ivec2(raster.size.x, 0)) + pixelIndex(pixel);
}

void readSamples(ivec2 pixel, out uvec4 ids, out uvec4 depths) {
    uvec4 first = targetVectors[sampleVector(pixel)];
    uvec4 second = targetVectors[sampleVector(pixel) + 1u];
    ids = uvec4(first.xz, second.xz);
    depths = uvec4(first.yw, second.yw);
}

uint farthestOf(uvec4 depths) {
    return raster.samples > 2 ? min(min(depths.x, depths.y), min(depths.z, depths.w)) : min(depths.x, depths.y);
}

ivec2 gBufferTexel(ivec2 pixel, int index) {
    return 2 * pixel + ivec2(index & 1, index >> 1);
}
