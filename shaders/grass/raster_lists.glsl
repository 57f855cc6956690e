// Numbers the triangles of a layer's draw lists, for the compute rasteriser. `dispatch.z` is the layer's index.
#include "grass/layer.glsl"

layout(std430, binding = GrassInstancesBuffer) readonly buffer Instances { GpuGrassInstance instances[]; };
layout(std430, binding = CommandsBuffer) readonly buffer Commands { DrawCommand commands[grassListCount]; };
layout(std430, binding = OrderBuffer) readonly buffer Order { uint order[]; };

#ifdef SHADOW
const uint firstList = grassLodCount;
const uint endList = grassListCount;
#else
const uint firstList = 0u;
const uint endList = grassLodCount;
#endif

uint trianglesPerInstance(uint list) {
    return commands[list].indexCount / (3u * instancesPerBatch);
}

uint trianglesIn(uint list) {
    return min(commands[list].count, commands[list].capacity) * trianglesPerInstance(list);
}

uint triangleCount() {
    uint sum = 0u;
    for (uint list = firstList; list < endList; ++list)
        sum += trianglesIn(list);
    return sum;
}

// Also turns `index` into that of the triangle in the instance, and gives the instance's triangle count.
GpuGrassInstance instanceOfTriangle(inout uint index, out uint count) {
    uint list = firstList;
    for (; index >= trianglesIn(list); ++list)
        index -= trianglesIn(list);
    count = trianglesPerInstance(list);
    uint slot = commands[list].first + index / count;
    // Ids decide ties of depth, so a repeatable frame needs the order.
    GpuGrassInstance instance = instances[layer.sorted && list < grassLodCount ? order[slot] : slot];
    index %= count;
    return instance;
}
