#version 450 core
#include "terrain/backdrop.glsl"

// Mirrors core/terrain/water_mesh.h.
struct WaterVertex {
    vec3 position;
    float depth;
    vec2 flow;
    vec2 padding;
};

layout(std430, binding = PassBuffer) readonly buffer Vertices { WaterVertex vertices[]; };

layout(location = 0) out vec3 position;
layout(location = 1) out vec2 flow;

void main() {
    position = vertices[gl_VertexID].position;
    if (position.xz != clamp(position.xz, groundExtent.xy, groundExtent.zw)) {
        position.xz -= meanderAt(position.xz);
        // It sinks a little, or it would end level with the land.
        position.y = backdropHeight(position.xz, position.y) - 0.1 * (1.0 - edgeShareAt(position.xz));
    }
    flow = vertices[gl_VertexID].flow;
    gl_Position = viewProjection * vec4(position, 1);
}
