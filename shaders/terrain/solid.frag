#version 450 core
// A level's object or an obstacle, with a metallic-roughness material.
#include "common/tangent_frame.glsl"
#include "lighting/output.glsl"
#include "terrain/ground_surface.glsl"

layout(binding = BaseColourUnit) uniform sampler2D baseColours;
layout(binding = NormalsUnit) uniform sampler2D normals;
layout(binding = RoughnessUnit) uniform sampler2D roughnesses;  // In green, and metallic in blue.
layout(binding = EmissionUnit) uniform sampler2D emissions;
layout(location = SolidMaterialUniform) uniform vec4 material;  // Roughness, metallic, normal strength and alpha cutoff.
layout(location = EmissionUniform) uniform vec3 emission;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 position;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec4 tint;

void main() {
    vec4 base = texture(baseColours, uv, textureBias);
    GroundPoint point = GroundPoint(position, mat2x3(dFdx(position), dFdy(position)), gl_FragCoord.xy);
    // A level's faces may have either winding.
    vec3 face = cross(point.slopes[0], point.slopes[1]);
    vec3 up = normalize(dot(face, normal) < 0.0 && !gl_FrontFacing ? -normal : normal);
    Surface bare = matteSurface(base.rgb * tint.rgb, up);
    vec3 glow = emission;
#ifndef PREVIEW
    vec3 bump = texture(normals, uv, textureBias).xyz * 2.0 - 1.0;
    vec2 factors = material.xy * texture(roughnesses, uv).gb;
    bare.normal = normalize(up * max(bump.z, 0.1) + tangentFrame(point.slopes, mat2(dFdx(uv), dFdy(uv)), up) * bump.xy * material.z);
    // Only a mirror would show that the reflection has no detail, so a metal keeps some roughness.
    bare.roughness = factors.x * (1.0 - 0.25 * factors.y);
    bare.metallic = factors.y;
#endif
    writePixel(groundPixel(bare, point, tint.a, glow * texture(emissions, uv).rgb));
    if (base.a < material.w)
        discard;
}
