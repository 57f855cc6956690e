#version 450 core
#import "render/gl/shader_interface.h"

layout(local_size_x = imageGroupSide, local_size_z = imageGroupSide) in;
layout(binding = OutputImage, r32ui) writeonly uniform uimage3D sums;

void main() {
    imageStore(sums, ivec3(gl_GlobalInvocationID), uvec4(0));
}
