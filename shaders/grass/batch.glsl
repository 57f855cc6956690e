// An instance is a batch of plants, since thousands of tiny instances would starve the GPU.
#include "grass/layer.glsl"

layout(std430, binding = 0) readonly buffer Plants { Plant plants[]; };
layout(std430, binding = 1) readonly buffer Lists { List lists[3]; };
layout(std430, binding = 3) readonly buffer Order { uint order[]; };
layout(location = 1) uniform uint level;
layout(location = 2) uniform uint verticesPerPlant;

// False in the unused end of the last batch.
bool fetchPlant(out Plant plant) {
    uint slot = uint(gl_InstanceID) * plantsPerBatch + uint(gl_VertexID) / verticesPerPlant;
    uint count = min(lists[level].count, lists[level].capacity);
    if (slot >= count)
        return false;
    slot = lists[level].first + slot;
    plant = plants[layer.ordered ? order[slot] : slot];
    return true;
}
