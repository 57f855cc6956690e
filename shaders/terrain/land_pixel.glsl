// Shades the terrain or, with BACKDROP, the land around it.
#include "terrain/ground_surface.glsl"

layout(location = SoilUniform) uniform vec3 soilColour;

#ifdef BACKDROP
layout(location = BackdropCoverUniform) uniform vec4 farCover;  // As `coverAt` gives it.

Pixel landPixel(GroundPoint point, vec3 normal) {
    vec3 position = point.position;
    vec2 edge = clamp(position.xz, groundExtent.xy, groundExtent.zw);
    float away = distance(position.xz, edge);
    float size = distance(groundExtent.xy, groundExtent.zw);
    float pixel = length(footprintOf(point));
    // Mirrored at the edge, since clamping would stretch its colours into streaks.
    vec4 cover = mix(coverAt(2.0 * edge - position.xz), farCover, smoothstep(0.0, 0.05 * size, away));
    // Open country is darker and less green than a lawn.
    cover.rgb = mix(cover.rgb, vec3(0.3 * cover.rgb + luminanceOf(cover.rgb) * vec3(0.36, 0.34, 0.17)), smoothstep(0.0, 90.0, away));
    float mottling = 1.0 + swardMottle(position.xz, pixel) * cover.a;
#ifndef PREVIEW
    // Paler fields and dark woods, far enough away to pass for them.
    float fields = swardMottleOctave(position.xz, 0.011, 0.1 * pixel) + 0.6 * swardMottleOctave(position.xz, 0.043, 0.3 * pixel);
    float woods = swardMottleOctave(position.xz + 900.0, 0.0027, 0.05 * pixel) + 0.4 * fields;
    cover.rgb *= (1.0 + vec3(0.9, 0.4, 0.2) * fields) * mix(vec3(1), vec3(0.3, 0.42, 0.5), smoothstep(0.03, 0.09, woods) * smoothstep(200.0, 450.0, away));
#endif
    Surface bare = matteSurface(soilColour * mottling, normalize(normal));
#ifdef SNOW
    addSnow(bare, point, 0.0);
#endif
    Shading shading = shadeGround(bare, point, vec4(cover.rgb * mottling, cover.a), 1.0, softShadow(position, bare.normal, pixelNoise(point.pixel), 6));
    return pixelOf(shading, bare.normal, airInFrontOf(position));
}
#else
Pixel landPixel(GroundPoint point, vec3 normal) {
    return groundPixel(matteSurface(soilColour, normalize(normal)), point, 1.0, vec3(0));
}
#endif
