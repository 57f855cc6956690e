#version 450 core
// One thread a vertex of one fate: finds its nearest vertex of the other plant, and the way there.
#include "plants/grid.glsl"

layout(std430, binding = 3) readonly buffer Present { Mark present[]; };
layout(std430, binding = 4) writeonly buffer Detours { Mark detours[]; };

uint homeOf(vec3 point, uint level, uvec3 cell) {
    return octantOf(uvec3(greaterThan(point, cube.xyz + (vec3(cell) + 0.5) * cube.w / float(1u << level))));
}

// A node's children, ordered so that the lowest bit is the one that the point lies toward.
uint childrenOf(vec3 point, uint level, uvec3 cell) {
    uint bits = nodes[nodeOf(level, cell)];
    uint home = homeOf(point, level, cell);
    bits = (home & 1u) == 0u ? bits : (bits & 0x55u) << 1 | (bits & 0xAAu) >> 1;
    bits = (home & 2u) == 0u ? bits : (bits & 0x33u) << 2 | (bits & 0xCCu) >> 2;
    return (home & 4u) == 0u ? bits : (bits & 0x0Fu) << 4 | (bits & 0xF0u) >> 4;
}

void main() {
    uint index = threadIndex();
    if (index >= count || present[index].fate != fate)
        return;
    vec3 point = present[index].vector;
    float least = 3e38;
    uint nearest = index;

    // A byte for each level holds the children that are still to be searched.
    uvec2 waiting = uvec2(childrenOf(point, 0u, uvec3(0)), 0);
    uvec3 cell = uvec3(0);
    for (uint level = 0u; waiting != uvec2(0);) {
        while ((waiting.x & 0xFFu) == 0u) {
            waiting = uvec2(waiting.x >> 8 | waiting.y << 24, waiting.y >> 8);
            cell >>= 1;
            --level;
        }
        uint octant = uint(findLSB(waiting.x)) ^ homeOf(point, level, cell);
        waiting.x &= waiting.x - 1u;
        uvec3 child = 2u * cell + ((uvec3(octant) >> uvec3(0, 1, 2)) & 1u);
        float side = cube.w / float(2u << level);
        vec3 gap = max(abs(point - cube.xyz - (vec3(child) + 0.5) * side) - 0.501 * side, 0.0);
        if (dot(gap, gap) > least)
            continue;

        if (level + 1u < depth) {
            cell = child;
            ++level;
            waiting = uvec2(waiting.x << 8 | childrenOf(point, level, cell), waiting.y << 8 | waiting.x >> 24);
            continue;
        }
        for (uint entry = nodes[nodeOf(depth, child)]; entry != 0u; entry = links[entry - 1u]) {
            vec3 offset = absent[entry - 1u].vector - point;
            float squared = dot(offset, offset);
            // The order of a list is left to the threads, so a tie goes to the first vertex.
            if (squared < least || (squared == least && entry - 1u < nearest)) {
                least = squared;
                nearest = entry - 1u;
            }
        }
    }
    detours[index] = Mark(absent[nearest].vector - absent[index].vector, fate);
}
