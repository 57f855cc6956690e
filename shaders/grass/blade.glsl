// The shape and the surface of a blade.
#include "grass/shapes.glsl"
#include "grass/sample.glsl"

struct BladeVertex {
    vec3 position;
    vec3 normal;
    float along;
};

// Vertices go up the blade in pairs; the last is the tip.
BladeVertex bladeVertex(GpuGrassInstance blade, uint vertex, uint segments) {
    // Vertices are denser toward the tip, where the blade bends and narrows most.
    float along = 1.0 - pow(1.0 - float(vertex / 2u) / float(segments) * 0.99999, 1.3);
    float side = vertex == 2u * segments ? 0.0 : float(vertex & 1u) * 2.0 - 1.0;
    vec2 tilt = unpackHalf2x16(blade.tilt);
    vec2 curve = unpackHalf2x16(blade.curve) * along;
    vec2 facing = normalize(unpackSnorm4x8(blade.facingAndLight).xy);
    vec3 ground = unpackUpwardNormal(blade.normal);

    // Integrates the direction by two-point Gauss quadrature, so the blade keeps its length as it bends.
    vec3 spine = (swardTiltedUp(tilt + curve * 0.2113) + swardTiltedUp(tilt + curve * 0.7887)) * (0.5 * along * blade.height);
    spine.y = max(spine.y, 0.06 * along * blade.height - dot(spine.xz, ground.xz) / max(ground.y, 0.3));
    vec3 heading = swardTiltedUp(tilt + curve);
    vec3 position = blade.root + spine;
    vec3 toCamera = normalize(cameraPosition - position);

    vec3 across = vec3(-facing.y, 0, facing.x);
    across = normalize(across - 0.9 * heading * dot(across, heading));
    vec3 face = cross(across, heading);
    // Widen edge-on blades toward the camera, or half the field would be hairlines.
    vec3 widened = across + face * (0.45 * dot(toCamera, across) * clamp(-6.0 * dot(toCamera, face), -1.0, 1.0));
    position += widened * (0.5 * side * widthInPass(blade) * swardBladeOutline(along, swardRandom(blade.key, 27u) < layer.variety.y));

    vec3 front = face * clamp(6.0 * dot(face, toCamera), -1.0, 1.0);
    return BladeVertex(position, front + across * (0.45 * side) + 0.15 * ground, along);
}

// `packedBlade` is from `packSurface`.
GrassSample bladeSample(uvec4 packedBlade, vec3 normal, float along, float random) {
    return GrassSample(bladeAlbedo(packedBlade.xy, along), normalize(normal), unpackUpwardNormal(packedBlade.w),
                       unpackRootColour(packedBlade.x).a * swardShareAbove(along, true), random, skyAndSunOf(packedBlade.z));
}
