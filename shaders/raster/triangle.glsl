// What a shader of the compute rasteriser starts with. It ends with raster/main.glsl, and in between it defines:
//   struct AlphaTest                                           what the next three need of a triangle
//   vec2 alphaTexels()                                         the size of the texture
//   float alphaAt(AlphaTest, vec2 uv, float mipLevel)
//   int sampleMaskOf(AlphaTest, float alpha, Fragment)
//   uint triangleCount()
//   Triangle fetchTriangle(uint index, out AlphaTest)
//   uvec4 gBufferOf(Fragment, vec3 weights)                    of the triangle that was fetched last
#ifdef ATOMIC_INT64
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_NV_shader_atomic_int64 : require
#endif
#define COMPUTE_RASTERISER
#include "common/coverage.glsl"
#include "common/projection.glsl"
#include "raster/target.glsl"

// The id of the first triangle, the most that there can be, and two numbers for the including shader.
layout(location = DispatchUniform) uniform uvec4 dispatch;

// Below this, a texel covers nothing.
const float minAlpha = 0.02;

struct Triangle {
    mat3x4 clip;
    mat3x2 uv;
    bool isTwoSided;
};

struct Fragment {
    vec2 pixel;  // Its centre.
    vec2 uv;
    mat2 uvSlopes;
};

// Times a pixel relative to `origin`, the columns give the vertices' weights over w. They are homogeneous, so that nothing
// needs clipping (Olano and Greer 1997, "Triangle scan conversion using 2D homogeneous coordinates"). `volume` is positive
// for a front face, and `inverseW` is the sum of the columns, without the errors of a sliver.
mat3 edgeFunctions(mat3x4 clip, vec2 origin, out float volume, out vec3 inverseW) {
    mat3 corners;
    for (int index = 0; index < 3; ++index)
        corners[index] = vec3(0.5 * (clip[index].xy + clip[index].w) * vec2(raster.size) - origin * clip[index].w, clip[index].w);
    vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    volume = dot(normal, corners[0]);
    inverseW = normal / volume;
    return mat3(cross(corners[1], corners[2]), cross(corners[2], corners[0]), cross(corners[0], corners[1])) / volume;
}

// `planes` are those of u over w, v over w and 1 over w.
Fragment fragmentAt(mat3 planes, vec2 origin, vec2 offset) {
    vec3 values = vec3(offset, 1) * planes;
    vec2 uv = values.xy / values.z;
    return Fragment(origin + offset, uv, (transpose(mat2(planes)) - outerProduct(uv, planes[2].xy)) / values.z);
}

mat3 uvPlanes(mat3 edges, vec3 inverseW, mat3x2 uvs) {
    mat2x3 relative = edges * transpose(mat3x2(vec2(0), uvs[1] - uvs[0], uvs[2] - uvs[0]));
    return mat3(relative[0] + uvs[0].x * inverseW, relative[1] + uvs[0].y * inverseW, inverseW);
}

float mipLevelOf(Fragment fragment, vec2 texels) {
    vec2 alongX = fragment.uvSlopes[0] * texels;
    vec2 alongY = fragment.uvSlopes[1] * texels;
    return 0.5 * log2(max(dot(alongX, alongX), dot(alongY, alongY)));
}

vec4 texelOf(sampler2D image, Fragment fragment, float bias) {
    return textureLod(image, fragment.uv, mipLevelOf(fragment, vec2(textureSize(image, 0))) + bias);
}

// What `fwidth` gives of a texture's alpha: the differences to the neighbours in a 2 x 2 quad.
float alphaSlopeOf(sampler2D image, float alpha, Fragment fragment, float bias) {
    float level = mipLevelOf(fragment, vec2(textureSize(image, 0))) + bias;
    vec2 sides = 1.0 - 2.0 * vec2(ivec2(fragment.pixel) & 1);
    return abs(textureLod(image, fragment.uv + fragment.uvSlopes[0] * sides.x, level).a - alpha) +
           abs(textureLod(image, fragment.uv + fragment.uvSlopes[1] * sides.y, level).a - alpha);
}

int maskOf(bvec4 flags) {
    return int(flags.x) | int(flags.y) << 1 | int(flags.z) << 2 | int(flags.w) << 3;
}
