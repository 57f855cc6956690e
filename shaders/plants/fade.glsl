// Dithered fade: a pixel is drawn if its noise value lies in `ditherRange`.
#include "common/frame.glsl"

bool isFadedOut(vec2 ditherRange, vec2 pixel) {
    float dither = pixelNoise(pixel.yx);
    return dither < ditherRange.x || dither >= ditherRange.y;
}
