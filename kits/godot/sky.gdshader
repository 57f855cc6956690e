// Sward's sky, and its ambient light.
shader_type sky;

#include "../sward/shaders/common.gdshaderinc"

uniform vec3 to_sun;
uniform vec3 sun;
uniform vec3 clear_sky[70];
uniform vec3 sky_ambient;
uniform vec3 ground_ambient;
uniform float cloudiness : hint_range(0.0, 1.0) = 0.5;

#include "sky.gdshaderinc"

void sky() {
	// Averaging over a hemisphere keeps two thirds of a gradient, so the ambient light starts with a steeper one.
	vec3 colour = AT_CUBEMAP_PASS ? mix(ground_ambient, sky_ambient, 0.5 + 0.75 * EYEDIR.y)
			: swardSky(EYEDIR, to_sun, sun, sky_ambient, cloudiness);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	colour = 1.055 * pow(colour, vec3(1.0 / 2.4)) - 0.055;
#endif
	COLOR = colour;
}
