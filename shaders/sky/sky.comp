#version 450 core
#include "common/image_pass.glsl"
#include "sky/background.glsl"

layout(binding = OutputImage, rgba16f) uniform writeonly image2D background;

void main() {
    imageStore(background, ivec2(gl_GlobalInvocationID.xy), backgroundAt((vec2(gl_GlobalInvocationID.xy) + 0.5) / viewportSize));
}
