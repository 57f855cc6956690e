#version 450 core
// Copies the farthest depth of each pixel of the visibility buffer to a depth attachment.
#include "raster/target.glsl"

void main() {
    uvec4 ids;
    uvec4 depths;
    readSamples(ivec2(gl_FragCoord.xy), ids, depths);
    gl_FragDepth = uintBitsToFloat(farthestOf(depths));
}
