#version 450 core
// One thread a vertex: enters those that the others may start or end at.
#include "plants/grid.glsl"

void main() {
    uint index = threadIndex();
    if (index >= count || absent[index].fate == fate)
        return;
    float cells = float(1u << depth);
    uvec3 cell = uvec3(clamp((absent[index].vector - cube.xyz) / cube.w * cells, 0.0, cells - 1.0));
    uint earlier = atomicExchange(nodes[nodeOf(depth, cell)], index + 1u);
    links[index] = earlier;
    // The first to come to a node tells its parent.
    for (uint level = depth; level > 0u && earlier == 0u; cell >>= 1) {
        --level;
        earlier = atomicOr(nodes[nodeOf(level, cell >> 1)], 1u << octantOf(cell & 1u));
    }
}
