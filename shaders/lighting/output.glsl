// The outputs of a fragment of the scene.
#include "lighting/surface.glsl"

layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 normalAndAmbient;

void writePixel(Pixel pixel) {
    colour = pixel.colour;
    normalAndAmbient = pixel.normalAndAmbient;
}

void writeFragment(Shading shading, vec3 normal, vec4 cover) {
    writePixel(pixelOf(shading, normal, cover));
}
