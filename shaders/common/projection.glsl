// Projection for geometry that is drawn both for the camera and into the shadow maps.
#include "lighting/cascades.glsl"

// -1 for the camera.
#if !defined(COMPUTE_RASTERISER)
layout(location = CascadeUniform) uniform int cascade;
#elif defined(SHADOW)
int cascade = grassCascade;
#else
const int cascade = -1;
#endif

vec4 project(vec3 position) {
    if (cascade < 0)
        return viewProjection * vec4(position, 1);
    vec3 point = (toSunView * vec4(position, 1)).xyz;
    vec4 region = cascades[max(cascade, 0)];
    return vec4((point.xy - region.xy) * region.z * 2.0 - 1.0, clamp(point.z, 0.0, 1.0), 1);
}
