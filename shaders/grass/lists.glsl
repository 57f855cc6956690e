// Fills the indirect draws.
#include "grass/growth.glsl"

layout(std430, binding = 0) writeonly buffer Plants { Plant plants[]; };
layout(std430, binding = 1) buffer Lists { List lists[3]; };

bool inView(vec3 centre, float radius) {
    for (int side = 0; side < 4; ++side)
        if (dot(sidePlanes[side], vec4(centre, 1)) < -radius)
            return false;
    return true;
}

void appendIfSeen(Plant plant) {
    if (plant.height <= 0.0 || !inView(plant.root, plant.height + 0.5 * plant.width))
        return;
    // A plant that its own list has no room for goes to a coarser one. The last has room for all.
    for (uint level = levelOfDetail(plant); level < 3u; ++level) {
        uint slot = atomicAdd(lists[level].count, 1u);
        if (slot < lists[level].capacity) {
            plants[lists[level].first + slot] = plant;
            if (slot % plantsPerBatch == 0u)
                atomicAdd(lists[level].batches, 1u);
            return;
        }
    }
}
