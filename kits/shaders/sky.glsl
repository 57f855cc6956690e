// The demos' sky. The including shader declares `vec3 clear_sky[70]`: seven columns, 30 degrees apart from the sun's side on,
// each with ten colours from the horizon to the zenith.

// The sky dims exponentially from the sun and the horizon, so a linear blend would be too bright.
vec3 swardGeometricMix(vec3 first, vec3 second, float weight) {
    return exp(mix(log(first + 0.0001), log(second + 0.0001), weight));
}

vec3 swardClearSky(vec3 direction, vec3 toSun) {
    float cosine = dot(direction.xz, toSun.xz) * inversesqrt(dot(direction.xz, direction.xz) * dot(toSun.xz, toSun.xz) + 0.000001);
    vec2 at = min(vec2(acos(clamp(cosine, -1.0, 1.0)) / 3.14159, sqrt(max(direction.y, 0.0))), 0.9999) * vec2(6.0, 9.0);
    int first = 10 * int(at.x) + int(at.y);
    return swardGeometricMix(swardGeometricMix(clear_sky[first], clear_sky[first + 1], fract(at.y)),
                             swardGeometricMix(clear_sky[first + 10], clear_sky[first + 11], fract(at.y)), fract(at.x));
}

vec3 swardSky(vec3 direction, vec3 toSun, vec3 sunLight, vec3 ambient, float cover) {
    vec2 at = direction.xz / (direction.y + 0.18) * vec2(1.1, 1.9);
    float billows = 0.56 * swardNoise(at, 3u) + 0.29 * swardNoise(vec2(1.8 * at.x - 1.4 * at.y, 1.4 * at.x + 1.8 * at.y), 4u) +
                    0.15 * swardNoise(vec2(4.1 * at.x + 3.7 * at.y, 4.1 * at.y - 3.7 * at.x), 5u);
    float clouds = smoothstep(0.0, 0.33, billows - 0.92 + 0.8 * cover) * smoothstep(0.0, 0.15, direction.y);
    vec3 clear = swardClearSky(direction, toSun);
    vec3 colour = mix(clear, 0.47 * sunLight + ambient, 0.8 * clouds);
    float nearSun = max(dot(direction, toSun), 0.0);
    colour += sunLight * (0.1 * pow(nearSun, 48.0) + 4.0 * smoothstep(0.9994, 0.9998, nearSun));
    return direction.y < 0.0 ? mix(clear, 0.3 * ambient, 1.0 - exp(direction.y * 9.0)) : colour;
}
