#version 450 core
// One work group a cell: finds its roots, drops those out of view, thins the far ones, and fills an indirect draw.
// What a root grows into mirrors core/grass/tuft.cpp.
#include "common/ground.glsl"
#include "grass/areas.glsl"
#include "grass/candidates.glsl"
#include "grass/tuft.glsl"

layout(local_size_x = 32) in;

struct Patch {
    ivec2 tile;
    int sown;  // Slots in the pool of paint, or -1.
    int erased;
    uint areas;
    float lowest;
    float highest;
    float padding;
};

const uint someAreas = 1u;
const uint allAreas = 2u;
const float windTileMetres = 64.0;
const float mostWidening = 3.0;

layout(std430, binding = 0) writeonly buffer Tufts { Tuft tufts[]; };
layout(std430, binding = 1) buffer Draw { uint vertexCount; };
layout(std430, binding = 2) readonly buffer Patches { Patch patches[]; };
layout(std430, binding = 4) readonly buffer Paint { uint paint[]; };
layout(binding = 3) uniform sampler2D wind;

uint paintAt(int slot, uint texel) {
    if (slot < 0)
        return 0u;
    return bitfieldExtract(paint[(uint(slot) * tileTexels * tileTexels + texel) / 4u], int(texel % 4u) * 8, 8);
}

uint coverAt(Patch here, vec2 point, uint texel) {
    if (!inRectangle(groundExtent, point))
        return 0u;
    uint sown = paintAt(here.sown, texel);
    bool inArea = here.areas == allAreas || (here.areas == someAreas && inAreas(point));
    return inArea ? max(sown, fullCover - paintAt(here.erased, texel)) : sown;
}

bool inView(vec3 centre, float radius) {
    for (int side = 0; side < 4; ++side)
        if (dot(sidePlanes[side], vec4(centre, 1)) < -radius)
            return false;
    return true;
}

float ranksDrawnAt(float range) {
    return layer.detail / max(range * range, 1e-4) * cellMetres * cellMetres * float(ranksPerCandidate);
}

vec2 bendAt(vec2 point, uint key) {
    vec2 velocity = textureLod(wind, point / windTileMetres, 0).xy;
    float flutter = turn * (layer.flutterCycles * windPhase + draw32(key, 4u));
    vec2 bend = layer.pliancy * (0.24 * velocity + 0.04 * length(velocity) * vec2(cos(flutter), sin(2.0 * flutter)));
    return bend / (1.0 + 0.35 * length(bend));
}

Tuft grow(vec3 root, uint key, float cover, float widening, float fade) {
    float vigour = planarNoise(root.xz * 0.55, layer.seed) + draw32(key, 1u) - 1.0;
    float ripeness = planarNoise(root.xz * 0.23, layer.seed + 1u) * 1.4 + draw32(key, 2u) * 0.6 - 1.0;
    // Roots are dark only where neighbours shade them.
    float density = cover * float(layer.quota) / (cellMetres * cellMetres * float(ranksPerCandidate));
    float rootLight = mix(0.2, 1.0, exp(-0.45 * cover * density * layer.width * min(layer.height, layer.width)));
    return Tuft(root, layer.height * (1.0 + 0.8 * layer.variation * vigour) * mix(0.55, 1.0, cover) * fade,
                mix(layer.colour, layer.tipColour, clamp(0.7 + 1.1 * layer.variation * ripeness, 0.0, 1.0)),
                packHalf2x16(vec2(1.0 + 0.5 * layer.variation * (draw32(key, 3u) - 0.5), rootLight)),
                packHalf2x16(vec2(draw32(key, 0u) * turn, layer.width * widening)), packHalf2x16(bendAt(root.xz, key)),
                packSnorm2x16(groundNormal(root.xz).xz), key);
}

void append(Tuft tuft) {
    uint vertices = layer.quads * verticesPerQuad;
    uint slot = atomicAdd(vertexCount, vertices) / vertices;
    if (slot < uint(tufts.length()))
        tufts[slot] = tuft;
    else
        atomicAdd(vertexCount, -vertices);
}

void main() {
    Patch here = patches[gl_WorkGroupID.y];
    int inPatch = int(gl_WorkGroupID.x);
    Cell cell = cellAt(here.tile * tileCells + ivec2(inPatch % tileCells, inPatch / tileCells), layer.seed);
    vec3 low = vec3(vec2(cell.index) * cellMetres, here.lowest).xzy;
    vec3 high = vec3(vec2(cell.index + 1) * cellMetres, here.highest).xzy;
    float tuftRadius = 1.8 * layer.height + 0.5 * layer.width * mostWidening;
    if (!inView(0.5 * (low + high), 0.5 * distance(low, high) + tuftRadius))
        return;

    uint ranks = uint(min(float(layer.quota), ranksDrawnAt(distance(eye, clamp(eye, low, high))) + 1.0));
    for (uint candidate = gl_LocalInvocationID.x; rankOf(cell, candidate) < ranks; candidate += gl_WorkGroupSize.x) {
        uvec2 place = placeOf(cell, candidate);
        vec2 point = pointOf(cell, place);
        uint rank = rankOf(cell, candidate);
        uint cover = coverAt(here, point, texelOf(cell, place));
        if (rank * fullCover >= layer.quota * cover)
            continue;

        // Rank, not position, decides who fades first: thinning by position shows as rings around the camera.
        vec3 root = groundPoint(point);
        float range = distance(eye, root);
        float drawn = ranksDrawnAt(range);
        float fade = clamp(4.0 * (1.0 - float(rank) / drawn), 0.0, 1.0) * clamp(4.0 * (1.0 - range / layer.reach), 0.0, 1.0);
        float share = float(cover) / float(fullCover);
        if (fade > 0.0 && inView(root, tuftRadius))
            append(grow(root, keyOf(cell, candidate), share, clamp(float(layer.quota) * share / drawn, 1.0, mostWidening), fade));
    }
}
