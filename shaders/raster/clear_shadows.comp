#version 450 core
// Clears the compute rasteriser's shadow maps or, with COPY, starts them with what the GPU's own rasteriser has drawn.
#include "common/image_pass.glsl"

layout(binding = ShadowUnit) uniform sampler2DArray drawn;
layout(binding = OutputImage, r32ui) uniform writeonly uimage2DArray shadowMaps;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
#ifdef COPY
    imageStore(shadowMaps, texel, floatBitsToUint(texelFetch(drawn, texel, 0)));
#else
    imageStore(shadowMaps, texel, uvec4(0));
#endif
}
