#version 450 core
// Grows and culls roots that the CPU has listed: the vertices of a mesh.
#include "grass/lists.glsl"

layout(local_size_x = 64) in;
layout(std430, binding = 2) readonly buffer Roots { Root roots[]; };

void main() {
    if (gl_GlobalInvocationID.x < uint(roots.length()))
        appendIfSeen(grow(roots[gl_GlobalInvocationID.x], 1.0));
}
