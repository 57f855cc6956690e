// Rasterises triangles into the camera's visibility buffer or, with SHADOW, into the shadow maps. A work group sets up some
// triangles, and then shares out their rows, which are cut into spans.

layout(local_size_x = rasterGroupSize) in;
#include "common/dispatch.glsl"

// Its planes are relative to `origin`.
struct TriangleSetup {
    mat3 edges;
    mat3 uvPlanes;
    vec3 depthPlane;
    uint target;  // Its id, or its shadow map.
    ivec2 origin;
    ivec2 size;
};

shared TriangleSetup setups[rasterGroupTriangles];
shared AlphaTest alphaTests[rasterGroupTriangles];
shared uint spanEnds[rasterGroupTriangles];

const int maxSpanWidth = 32;

// Depths only grow, so reading a stale one costs time but does no harm.
layout(std430, binding = RasterTargetBuffer) buffer TargetWords { uint targetWords[]; };
#ifdef ATOMIC_INT64
layout(std430, binding = RasterTargetBuffer) buffer TargetSamples { uint64_t targetSamples[]; };
#endif

#ifdef SHADOW
const int samples = 1;
layout(binding = RasterImage, r32ui) uniform uimage2DArray shadowTarget;
#else
const int samples = 4;
#endif

// The pixels that the part of the triangle beyond the near plane can cover, as min x and y and then max x and y.
vec4 screenBoundsOf(mat3x4 clip) {
    vec4 bounds = vec4(1e9, 1e9, -1e9, -1e9);
    for (int index = 0; index < 3; ++index) {
        vec4 own = clip[index];
        vec4 next = clip[(index + 1) % 3];
        vec4 crossing = mix(own, next, (own.w - own.z) / (own.w - own.z - next.w + next.z));
        if (own.w >= own.z)
            bounds = vec4(min(bounds.xy, own.xy / own.w), max(bounds.zw, own.xy / own.w));
        if ((own.w >= own.z) != (next.w >= next.z))
            bounds = vec4(min(bounds.xy, crossing.xy / crossing.w), max(bounds.zw, crossing.xy / crossing.w));
    }
    return (0.5 + 0.5 * clamp(bounds, -1.0, 1.0)) * vec4(raster.size, raster.size);
}

// Returns the number of spans.
uint setUp(uint index, uint slot) {
    AlphaTest test;
    Triangle triangle = fetchTriangle(index, test);
    vec4 bounds = screenBoundsOf(triangle.clip);
    ivec2 origin = ivec2(samples == 1 ? round(bounds.xy) : bounds.xy);
    ivec2 size = ivec2(samples == 1 ? round(bounds.zw) : ceil(bounds.zw)) - origin;
    float volume;
    vec3 inverseW;
    mat3 edges = edgeFunctions(triangle.clip, vec2(origin), volume, inverseW);
    if (size.x <= 0 || size.y <= 0 || !((triangle.isTwoSided ? abs(volume) : volume) > 0.0))
        return 0u;
#ifdef WATERTIGHT
    // Each triangle rounds differently, which would leave pinholes between them.
    for (int edge = 0; edge < 3; ++edge)
        edges[edge].z += (abs(edges[edge].x) + abs(edges[edge].y)) / 256.0;
#endif
    vec3 depths = vec3(triangle.clip[0].z, triangle.clip[1].z, triangle.clip[2].z);
    setups[slot] = TriangleSetup(edges, uvPlanes(edges, inverseW, triangle.uv), inverseW * depths.x + edges * (depths - depths.x),
                                 samples == 1 ? uint(min(cascade, cascadeCount)) : dispatch.x + index, origin, size);
    alphaTests[slot] = test;
    return uint(size.y * ((size.x + maxSpanWidth - 1) / maxSpanWidth));
}

void writeSample(uint address, uint id, uint depth) {
#ifdef ATOMIC_INT64
    atomicMax(targetSamples[address], packUint2x32(uvec2(id, depth)));
#else
    atomicMax(targetWords[2u * address + uint(!raster.writesIds)], raster.writesIds ? id : depth);
#endif
}

void writeSamples(ivec2 pixel, uint id, int covered, uvec4 depths) {
    uvec4 ids;
    uvec4 stored;
    readSamples(pixel, ids, stored);
    covered &= maskOf(greaterThanEqual(depths, stored));
    for (int index = 0; index < samples; ++index) {
        if ((covered >> index & 1) != 0) {
            writeSample(2u * sampleVector(pixel) + uint(index), id, depths[index]);
            stored[index] = depths[index];
        }
    }
    targetWords[farthestWord(pixel)] = farthestOf(stored);
}

void drawSpan(uint slot, int span) {
    ivec2 size = setups[slot].size;
    ivec2 start = ivec2(span / size.y * maxSpanWidth, span % size.y);
    vec4 y = float(start.y) + raster.sampleY;
    // For each sample, the range of pixels in which it is inside.
    vec4 low = vec4(start.x);
    vec4 high = mix(vec4(-1), vec4(min(start.x + maxSpanWidth, size.x) - 1), lessThan(ivec4(0, 1, 2, 3), ivec4(min(raster.samples, samples))));
    for (int index = 0; index < 3; ++index) {
        vec3 edge = setups[slot].edges[index];
        vec4 crossing = -(edge.y * y + edge.z) / (edge.x == 0.0 ? 1e-30 : edge.x) - raster.sampleX;
        low = edge.x >= 0.0 ? max(low, ceil(crossing)) : low;
        high = edge.x >= 0.0 ? high : min(high, floor(crossing));
    }
    bvec4 isEmpty = greaterThan(low, high);
    low = mix(low, vec4(1e9), isEmpty);
    high = mix(high, vec4(-1), isEmpty);
    float first = min(min(low.x, low.y), min(low.z, low.w));
    float last = max(max(high.x, high.y), max(high.z, high.w));

    ivec2 origin = setups[slot].origin;
    vec3 plane = setups[slot].depthPlane;
    // `precise`, since both passes must get the same bits.
    precise vec4 rowDepths = plane.x * raster.sampleX + plane.y * y + plane.z;
    precise float nearest = samples == 1 ? rowDepths.x : max(max(rowDepths.x, rowDepths.y), max(rowDepths.z, rowDepths.w));
    mat3 planes = setups[slot].uvPlanes;
    // One mip level does for the whole span.
    Fragment fragment = fragmentAt(planes, vec2(origin), vec2(0.5 * (first + last), start.y) + 0.5);
    float level = mipLevelOf(fragment, alphaTexels());
    vec3 rowValues = vec3(0.5, float(start.y) + 0.5, 1) * planes;

    vec3 perPixel = transpose(planes)[0];
    uint target = setups[slot].target;
    AlphaTest test = alphaTests[slot];

    // Most pixels are hidden or transparent. The others are drawn in a loop of their own, which keeps more threads busy.
    uint candidates = 0u;
    for (float x = first; x <= last; ++x) {
        ivec2 pixel = origin + ivec2(x, start.y);
        vec3 values = rowValues + perPixel * x;
        float alpha = alphaAt(test, values.xy / values.z, level);
        precise float front = fma(plane.x, x, nearest);
#ifdef SHADOW
        fragment.pixel = vec2(pixel) + 0.5;
        if (front > uintBitsToFloat(imageLoad(shadowTarget, ivec3(pixel, target)).x) && sampleMaskOf(test, alpha, fragment) != 0)
            imageAtomicMax(shadowTarget, ivec3(pixel, target), floatBitsToUint(min(front, 1.0)));
#else
        candidates |= uint(front >= uintBitsToFloat(targetWords[farthestWord(pixel)]) && alpha >= minAlpha) << int(x - first);
#endif
    }
    for (; candidates != 0u; candidates &= candidates - 1u) {
        float x = first + float(findLSB(candidates));
        vec3 values = rowValues + perPixel * x;
        fragment.uv = values.xy / values.z;
        fragment.pixel = vec2(origin) + vec2(x, start.y) + 0.5;
        precise vec4 depths = fma(vec4(plane.x), vec4(x), rowDepths);
        int covered = maskOf(greaterThanEqual(vec4(x), low)) & maskOf(lessThanEqual(vec4(x), high)) & maskOf(lessThanEqual(depths, vec4(1)));
        writeSamples(ivec2(fragment.pixel), target, covered & sampleMaskOf(test, alphaAt(test, fragment.uv, level), fragment), floatBitsToUint(max(depths, 1e-20)));
    }
}

void main() {
    uint count = triangleCount();
    uint thread = gl_LocalInvocationIndex;
    if (threadIndex() == 0u && !raster.writesIds && samples > 1)
        atomicAdd(targetWords[0], count);
    // A small draw is shared out further, so that it fills the GPU: several groups set up the same triangles.
    uint groups = max((count + rasterGroupTriangles - 1u) / rasterGroupTriangles, 1u);
    uint copies = clamp(minRasterGroups / groups, 1u, maxRasterCopies);
    uint copy = groupIndex() / groups;
    if (copy >= copies)
        return;

    // Neighbouring triangles have similar sizes, so a group takes short runs from all over the draw.
    const uint run = 8u;
    uint index = (thread / run * groups + groupIndex() % groups) * run + thread % run;
    bool hasSlot = thread < rasterGroupTriangles;
    uint spans = hasSlot && index < count ? setUp(index, thread) : 0u;
    // A prefix sum.
    for (uint stride = 1u; stride <= rasterGroupTriangles; stride *= 2u) {
        if (hasSlot)
            spanEnds[thread] = spans;
        barrier();
        spans += hasSlot && thread >= stride ? spanEnds[thread - stride] : 0u;
        barrier();
    }

    for (uint span = copy * rasterGroupSize + thread; span < spanEnds[rasterGroupTriangles - 1u]; span += copies * rasterGroupSize) {
        uint slot = 0u;
        for (uint stride = rasterGroupTriangles / 2u; stride > 0u; stride /= 2u)
            slot += spanEnds[slot + stride - 1u] <= span ? stride : 0u;
        drawSpan(slot, int(spanEnds[slot] - 1u - span));
    }
}
