// The surface of a plant's mesh.
#include "common/tangent_frame.glsl"
#include "plants/draw.glsl"
#include "plants/fade.glsl"
#include "plants/sample.glsl"

layout(binding = PassUnit) uniform sampler2D colours;
layout(binding = NormalsUnit) uniform sampler2D normals;

const float maxAlphaSlope = 0.6;

// `facing` is the unit normal, `axes` its tangent frame, and `bump` the texel of the normal map.
PlantSample meshSample(vec3 albedo, vec3 facing, mat2x3 axes, vec3 bump, vec4 sky, vec3 toCamera, uint highlight) {
    bump = 2.0 * bump - 1.0;
    float side = draw.isTwoSided && dot(facing, toCamera) < 0.0 ? -1.0 : 1.0;
    bool isShaded = style == RenderStyle_Shaded;
    vec3 bumped = side * (isShaded ? normalize(facing * max(bump.z, 0.1) + axes * bump.xy * draw.normalStrength) : facing);
    vec3 baseColour = isShaded ? min(albedo * draw.gain, 1.0) : clay;
    if (side < 0.0 && isShaded)
        baseColour = swardUnderside(baseColour, draw.underside);
    float snow = isShaded ? swardSnowOn(bumped.y, snowCover, 0.6 * (1.0 - sky.w) - 0.1) : 0.0;
    // Bend leaf normals toward the open sky, so that the crown shades as one volume. Stylised light follows only that.
    vec3 rounded = draw.isTwoSided ? normalize(bumped * mix(1.0, 0.18, stylised) + 0.9 * sky.xyz + 1e-4) : bumped;
    return PlantSample(mix(baseColour, swardSnowAlbedo, snow), rounded, side * facing, side < 0.0 ? mix(draw.roughness, 1.0, 0.5) : draw.roughness,
                       isShaded ? draw.translucency * (1.0 - snow) : 0.0, draw.emission, sky.w, draw.isTwoSided, highlight);
}
