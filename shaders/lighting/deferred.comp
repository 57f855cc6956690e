#version 450 core
// Lights the samples of the G-buffer, and resolves them with the sky and with those of forward shading.
#include "common/image_pass.glsl"
#import "core/model/grass_layer.h" GrassTechnique

// Mirrors render/grass/grass_pass.h.
struct GrassShading {
    vec4 canopyFit;
    float height;
    float pliancy;
    float thinningStart;
    uint technique;
    bool useImageColours;
    float padding;
    vec2 morePadding;
};

layout(std140, binding = GrassShadingBlock) uniform GrassLayers { GrassShading layers[maxDeferredLayers]; };
GrassShading layer;

#include "grass/sample.glsl"
#include "plants/sample.glsl"
#include "raster/target.glsl"

#ifdef FORWARD_SAMPLES
layout(binding = PassUnit) uniform sampler2DMS colours;
layout(binding = NormalsUnit) uniform sampler2DMS normals;
layout(binding = DepthUnit) uniform sampler2DMS depths;
#endif
layout(binding = BackgroundUnit) uniform sampler2D background;
layout(binding = SecondInputUnit) uniform usampler2D gBuffer;
layout(binding = OutputImage, rgba16f) uniform writeonly image2D resolvedColours;
layout(binding = NormalsImage, rgba8) uniform writeonly image2D resolvedNormals;
layout(binding = DepthsImage, r32f) uniform writeonly image2D resolvedDepths;

Pixel shadeSample(uvec4 bits, vec2 onScreen, float depth, float noise) {
    vec3 ray = viewRay(onScreen / viewportSize);
    uint kind = bits.x >> 24;
    if (kind == ShadedSampleKind)
        return unpackPixel(bits);
    if (kind == ImpostorSampleKind)
        return shadeImpostorSample(unpackImpostorSample(bits), cameraPosition + ray * uintBitsToFloat(bits.w));
    vec3 position = cameraPosition - ray * viewDepth(depth) / dot(ray, cameraBasis[2].xyz);
    if (kind < FirstGrassSample)
        return shadePlantSample(unpackPlantSample(bits), position, noise);
    layer = layers[min(kind - FirstGrassSample, maxDeferredLayers - 1u)];
    Canopy canopy;
    GrassSample grass = unpackGrassSample(bits, canopy);
    float sun;
    Shading shading = shadeGrassSample(grass, position, noise, sun);
    // The canopy's colour is fitted to the distance and the view of an instance's root.
    vec3 root = position - grass.ground * layer.height * max(1.0 - grass.above / max(canopy.leafArea, 1e-3), 0.0);
    Pixel pixel = pixelOf(shading, layer.technique == GrassTechnique_Blades ? grass.normal : grass.ground,
                          distanceCover(canopy, root, grass.ground, illuminationOfGrass(grass.skyAndSun, sun)));
    pixel.normalAndAmbient.a *= grassOcclusionShare();
    return pixel;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(viewportSize))))
        return;
    int samples = raster.samples;
    uvec4 ids;
    uvec4 depthBits;
    readSamples(pixel, ids, depthBits);
    vec4 gBufferDepths = uintBitsToFloat(depthBits);
    Pixel sum = Pixel(vec4(0), vec4(0));
    // The samples that are still to be shaded. Those of one fragment are shaded once.
    uint pending = 0u;
    float firstDepth = gBufferDepths[0];
    for (int index = 0; index < samples; ++index) {
#ifdef FORWARD_SAMPLES
        if (texelFetch(depths, pixel, index).r > gBufferDepths[index]) {
            sum.colour += texelFetch(colours, pixel, index);
            sum.normalAndAmbient += texelFetch(normals, pixel, index);
            firstDepth = index == 0 ? texelFetch(depths, pixel, 0).r : firstDepth;
            continue;
        }
#endif
        if (gBufferDepths[index] > 0.0) {
            pending |= 1u << index;
        } else {
            sum.colour += texelFetch(background, pixel, 0);
            sum.normalAndAmbient.xyz += 0.5 - 0.5 * viewRay((vec2(pixel) + 0.5) / viewportSize);
        }
    }
    while (pending != 0u) {
        int first = findLSB(pending);
        uvec4 bits = texelFetch(gBuffer, gBufferTexel(pixel, first), 0);
        uint same = 1u << first;
        for (int index = first + 1; index < samples; ++index)
            same |= texelFetch(gBuffer, gBufferTexel(pixel, index), 0) == bits ? pending & 1u << index : 0u;
        pending &= ~same;
        Pixel shaded = shadeSample(bits, vec2(pixel) + vec2(raster.sampleX[first], raster.sampleY[first]), gBufferDepths[first], pixelNoise(vec2(pixel) + 0.5));
        sum.colour += float(bitCount(same)) * shaded.colour;
        sum.normalAndAmbient += float(bitCount(same)) * clamp(shaded.normalAndAmbient, 0.0, 1.0);
    }
    imageStore(resolvedColours, pixel, sum.colour / float(samples));
    imageStore(resolvedNormals, pixel, sum.normalAndAmbient / float(samples));
    imageStore(resolvedDepths, pixel, vec4(firstDepth));
}
