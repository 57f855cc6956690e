#version 450 core
// Clears the buffer, several times as fast as glClearBufferData does on NVIDIA's driver.
#include "raster/target.glsl"

layout(local_size_x = rasterGroupSize) in;
#include "common/dispatch.glsl"

layout(location = ClearCountUniform) uniform uint count;

void main() {
    if (threadIndex() < count)
        targetVectors[threadIndex()] = uvec4(0);
}
