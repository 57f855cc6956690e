// An impostor's pictures at both ends of a transition, blended.

layout(binding = 2) uniform sampler2D earlierColours;
layout(binding = 7) uniform sampler2D laterColours;

layout(location = 0) centroid in vec2 uv;
layout(location = 1) flat in vec2 blendAndTranslucency;

vec4 impostorTexel() {
    return mix(texture(earlierColours, uv, -0.8), texture(laterColours, uv, -0.8), blendAndTranslucency.x);
}
