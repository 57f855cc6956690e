// Vertex code shared by blades and quads. Their shapes mirror core/grass/tuft.cpp.
#include "common/projection.glsl"
#include "grass/layer.glsl"
#include "grass/shading.glsl"

vec4 coverOf(GpuGrassInstance instance, vec3 ground, float sun) {
    return distanceCover(canopyOf(uvec2(instance.rootColourAndArea, instance.tipColourAndGust)), instance.root, ground, illuminationOfGrass(skyAndSunOf(instance.facingAndLight), sun));
}

// Instances narrow to nothing where the shadow map ends.
float widthInPass(GpuGrassInstance instance) {
    return instance.width * (cascade < 0 ? 1.0 : grassShadowShare(instance.root));
}

// What a fragment needs of an instance: the colours, the light, and the ground's normal.
uvec4 packSurface(GpuGrassInstance instance) {
    return uvec4(instance.rootColourAndArea, instance.tipColourAndGust, instance.facingAndLight, instance.normal);
}
