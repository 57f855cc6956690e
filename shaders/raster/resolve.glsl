// Fills the G-buffer where the visibility buffer has a triangle of this dispatch (Burns and Hunt 2013, "The visibility
// buffer").

layout(local_size_x = imageGroupSide, local_size_y = imageGroupSide) in;
layout(binding = RasterImage, rgba32ui) uniform writeonly uimage2D gBuffer;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, raster.size)))
        return;
    uvec4 ids;
    uvec4 depths;
    readSamples(pixel, ids, depths);
    for (int pending = maskOf(lessThan(ids - dispatch.x, dispatch.yyyy)); pending != 0;) {
        int first = findLSB(pending);
        int same = maskOf(equal(ids, uvec4(ids[first])));
        pending &= ~same;

        AlphaTest test;
        Triangle triangle = fetchTriangle(ids[first] - dispatch.x, test);
        float volume;
        vec3 inverseW;
        mat3 edges = edgeFunctions(triangle.clip, vec2(pixel), volume, inverseW);
        // As with centroid interpolation, the weights are those of a point that the triangle covers.
        vec3 weights = vec3(0.5, 0.5, 1) * edges;
        if (any(lessThan(weights, vec3(0))))
            weights = max(vec3(raster.sampleX[first], raster.sampleY[first], 1) * edges, 1e-30);
        uvec4 bits = gBufferOf(fragmentAt(uvPlanes(edges, inverseW, triangle.uv), vec2(pixel), vec2(0.5)), weights / (weights.x + weights.y + weights.z));
        for (int index = 0; index < 4; ++index)
            if ((same >> index & 1) != 0)
                imageStore(gBuffer, gBufferTexel(pixel, index), bits);
    }
}
