// Random numbers, the variety of ground and grass, snow, and a simple sky.

uint swardHash(uint key, uint part) {
    uint x = key * 0x9E3779B9u + part + 1u;
    x = (x ^ (x >> 16u)) * 0x85EBCA6Bu;
    x = (x ^ (x >> 13u)) * 0xC2B2AE35u;
    return x ^ (x >> 16u);
}

// A uniform sample from 0 to 1. Each `purpose` gives an independent one.
float swardRandom(uint key, uint purpose) {
    return float(swardHash(key, purpose) >> 8u) / 16777216.0;
}

float swardNoise(vec2 at, uint seed) {
    vec2 corner = floor(at);
    uvec2 cell = uvec2(ivec2(corner));
    vec2 blend = smoothstep(0.0, 1.0, at - corner);
    uint near = swardHash(seed, cell.y);
    uint far = swardHash(seed, cell.y + 1u);
    return mix(mix(swardRandom(near, cell.x), swardRandom(near, cell.x + 1u), blend.x),
               mix(swardRandom(far, cell.x), swardRandom(far, cell.x + 1u), blend.x), blend.y);
}

// One noise octave, which fades out as its features approach `pixel` metres.
float swardMottleOctave(vec2 at, float frequency, float pixel) {
    vec2 turned = vec2(0.8 * at.x - 0.6 * at.y, 0.6 * at.x + 0.8 * at.y) * frequency;
    return (swardNoise(turned, uint(frequency)) - 0.5) * (1.0 - smoothstep(0.2, 0.9, frequency * pixel));
}

float swardMottle(vec2 at, float pixel) {
    return 0.22 * swardMottleOctave(at, 0.9, pixel) + 0.2 * swardMottleOctave(at, 5.0, pixel) + 0.3 * swardMottleOctave(at, 31.0, pixel);
}

// How much of a grass layer's patch colour there is, and the share of its blades that are dead. `variety` is the layer's
// dead blades, seed heads, patches, and patches for each metre.
vec2 swardPatchAndDead(vec2 at, vec4 variety, uint seed) {
    float patches = 0.7 * swardNoise(at * variety.w, seed + 3u) + 0.3 * swardNoise(at * variety.w * 3.1, seed + 4u);
    return vec2(variety.z * smoothstep(0.45, 0.7, patches), variety.x + variety.x * (1.0 - variety.x) * (2.0 * swardNoise(at * 0.4, seed + 5u) - 1.0));
}

// A blade's width along it. One with a seed head is a thin stalk below that.
float swardBladeOutline(float along, bool hasSeedHead) {
    return hasSeedHead ? mix(0.3, 1.2, smoothstep(0.72, 0.83, along)) * (1.0 - smoothstep(0.88, 1.0, along)) : 1.0 - along * along * along;
}

const vec3 swardSnowAlbedo = vec3(0.72, 0.75, 0.8);

// How white a surface is. `up` is the y of its normal, and `shelter` from 0 to 1 what keeps snow off it.
float swardSnowOn(float up, float snowCover, float shelter) {
    return smoothstep(0.0, 0.2, 1.6 * snowCover - 2.2 * (1.0 - up) - 0.3 - 1.3 * max(shelter, -0.2));
}
