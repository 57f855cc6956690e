#version 450 core
// Converts the sums of leaf area to one mip level of a texture that can be filtered. On NVIDIA's driver, glGenerateMipmap
// takes milliseconds for a volume.
#include "lighting/foliage_grid.glsl"

layout(local_size_x = imageGroupSide, local_size_z = imageGroupSide) in;
layout(binding = InputImage, r32ui) readonly uniform uimage3D sums;
layout(binding = OutputImage, r16f) writeonly uniform image3D densities;

void main() {
    ivec3 voxel = ivec3(gl_GlobalInvocationID);
    ivec3 first = voxel * imageSize(sums) / imageSize(densities);
    ivec3 size = (voxel + 1) * imageSize(sums) / imageSize(densities) - first;
    float sum = 0.0;
    for (int index = 0; index < size.x * size.y * size.z; ++index) {
        // Leaves are clumped within a voxel, so the more there are, the more of them hide each other.
        float depth = float(imageLoad(sums, first + ivec3(index, index / size.x, index / (size.x * size.y)) % size).r) / densityUnits;
        sum += 0.9 * log(1.0 + depth / 1.2);
    }
    imageStore(densities, voxel, vec4(sum / float(size.x * size.y * size.z)));
}
