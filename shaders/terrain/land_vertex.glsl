// A vertex of the terrain or, with BACKDROP, of the land around it. Both are instances of a grid.
#include "common/ground.glsl"
#include "terrain/backdrop.glsl"

layout(location = GridQuadsUniform) uniform ivec2 quads;

struct LandVertex {
    vec3 position;
    vec3 normal;
};

#ifdef BACKDROP
const float horizonMetres = 30000.0;

float heightAt(vec2 point) {
    vec2 edge = clamp(point + meanderAt(point), groundExtent.xy, groundExtent.zw);
    return backdropHeight(point, ground.kind == GroundKind_Mesh ? levelAndHills.x : fieldPoint(edge).y);
}

// Rings from the ground's edge to the horizon, each one wider than the last.
LandVertex landVertex(uint instance, ivec2 vertex) {
    vertex.x %= quads.x;
    vec2 halfSize = 0.5 * (groundExtent.zw - groundExtent.xy);
    float angle = -twoPi * float(vertex.x) / float(quads.x);
    vec2 round = vec2(cos(angle), sin(angle));
    vec2 toEdge = halfSize * round / max(abs(round.x), abs(round.y));
    float first = 0.02 * length(halfSize);
    float away = first * (pow(horizonMetres / first + 1.0, float(vertex.y - 1) / float(quads.y - 1)) - 1.0);
    // The first ring is tucked under a terrain, and closes the land under a level.
    float inner = ground.kind == GroundKind_Mesh ? 0.0 : 0.97;
    vec2 point = groundExtent.xy + halfSize + (vertex.y == 0 ? inner * toEdge : toEdge + round * away);
    float stride = max(0.08 * away, first);
    vec3 position = vec3(point.x, heightAt(point) - (vertex.y == 0 && inner > 0.0 ? first : 0.0), point.y);
    vec3 normal = vec3(heightAt(point - vec2(stride, 0)) - heightAt(point + vec2(stride, 0)), 2.0 * stride,
                       heightAt(point - vec2(0, stride)) - heightAt(point + vec2(0, stride))) / stride;
    return LandVertex(position, normal);
}
#else
layout(std430, binding = PassBuffer) readonly buffer Chunks { vec4 chunks[]; };  // Min x and z, then max x and z.
layout(location = SkirtUniform) uniform bool hasOuterSkirt;

// An instance is a chunk. Its outer ring of vertices drops down as a skirt, which hides cracks between LODs.
LandVertex landVertex(uint instance, ivec2 vertex) {
    vec4 chunk = chunks[instance];
    ivec2 inside = clamp(vertex - 1, ivec2(0), quads - 2);
    vec3 position = fieldPoint(mix(chunk.xy, chunk.zw, vec2(inside) / vec2(quads - 2)));
    bool atRim = any(lessThanEqual(position.xz, groundExtent.xy)) || any(greaterThanEqual(position.xz, groundExtent.zw));
    float drop = vertex - 1 == inside || (atRim && !hasOuterSkirt) ? 0.0 : (chunk.z - chunk.x) / float(quads.x - 2);
    return LandVertex(position - vec3(0, drop, 0), fieldNormal(position.xz));
}
#endif
