// Scatters and shapes grass in the vertex shader, with the roots that Sward shows. All positions are in the layer's
// space.
//
// Each 2 m cell has a fixed list of candidate roots, an Owen-scrambled Sobol sequence (Burley 2020, "Practical
// hash-based Owen scrambling"). A candidate exists if its rank is below the density times the cover. One draw call is
// a square block of cells, and draws as many candidates of each as its distance needs.

uniform sampler2D layer_paint;    // Cover, then height and lean as signed bytes.
uniform sampler2D layer_tint;     // Premultiplied.
uniform sampler2D layer_site;     // Lack of water and of light.
uniform sampler2D layer_heights;  // Or, with `layer_root_count`, the x, y and z of each root.
uniform vec4 layer_extent;        // Of the first three maps: minimum x and z, then the size.
uniform vec4 layer_ground_extent;
uniform int layer_root_count;
uniform int layer_seed;
uniform int layer_rank_limit;
uniform int layer_quads;          // 0 for blades, and 1 for billboards.
uniform int layer_frames;
uniform bool layer_has_image;
uniform vec3 layer_colour;
uniform vec3 layer_tip_colour;
uniform vec3 layer_young_colour;
uniform float layer_height;
uniform float layer_width;
uniform float layer_curl;
uniform float layer_variation;
uniform float layer_clumping;
uniform float layer_clump_size;
uniform vec3 layer_patch_colour;
uniform vec4 layer_variety;       // As for `swardPatchAndDead`.
uniform float layer_optical_depth;
uniform vec4 layer_canopy_fit;
uniform vec2 layer_growth;        // Unclamped growth of the earliest root, and the lag of the latest.
uniform vec2 layer_detail;        // Instances per square metre at 1 m from the camera, and the draw distance.
uniform float pliancy;

struct SwardRoot {
    vec3 position;
    vec3 normal;
    uint key;
    vec4 paint;
    float widening;  // 0 if there is no root.
};

struct SwardGrassVertex {
    vec3 position;
    vec3 normal;
    vec3 uv;         // z is the fraction of the height.
    vec4 low;        // The colour at the root, and the leaf area around it.
    vec4 high;       // The colour at the tip, and the cosine of the view to the ground.
    vec4 canopy;     // The far colour, and how far the grass has faded to it.
};

uint swardOwenScramble(uint index, uint key) {
    uint x = index ^ (index * 0x9E3779BAu);
    x = (x + key) * ((key >> 16u) | 1u);
    x ^= x * 0x85EBCA6Cu;
    x ^= x * 0xC2B2AE36u;
    // The low 16 bits, reversed.
    x = ((x & 0x5555u) << 1u) | ((x >> 1u) & 0x5555u);
    x = ((x & 0x3333u) << 2u) | ((x >> 2u) & 0x3333u);
    x = ((x & 0x0F0Fu) << 4u) | ((x >> 4u) & 0x0F0Fu);
    return ((x & 0xFFu) << 8u) | (x >> 8u);
}

ivec2 swardLayerTexel(vec2 at, ivec2 size) {
    return clamp(ivec2((at - layer_extent.xy) / layer_extent.zw * vec2(size)), ivec2(0), size - 1);
}

// Returns the ground's normal and height.
vec4 swardGroundAt(vec2 at) {
    vec2 quads = vec2(textureSize(layer_heights, 0) - 1);
    vec2 grid = clamp((at - layer_ground_extent.xy) / layer_ground_extent.zw, 0.0, 0.999999) * quads;
    ivec2 low = ivec2(grid);
    vec2 blend = fract(grid);
    vec4 corners = vec4(texelFetch(layer_heights, low, 0).r, texelFetch(layer_heights, low + ivec2(1, 0), 0).r,
                        texelFetch(layer_heights, low + ivec2(0, 1), 0).r, texelFetch(layer_heights, low + ivec2(1, 1), 0).r);
    vec2 alongX = mix(corners.xz, corners.yw, blend.x);
    vec2 alongZ = mix(corners.xy, corners.zw, blend.y);
    vec2 slope = vec2(alongZ.y - alongZ.x, alongX.y - alongX.x) * quads / layer_ground_extent.zw;
    return vec4(normalize(vec3(-slope.x, 1.0, -slope.y)), mix(alongX.x, alongX.y, blend.y));
}

float swardListedCoordinate(int index) {
    return texelFetch(layer_heights, ivec2(index & 2047, index >> 11), 0).r;
}

// `block` is the first cell and the cells per side. `slot` counts candidates across the block's cells.
SwardRoot swardFindRoot(ivec3 block, int slot, vec3 camera) {
    SwardRoot root;
    root.widening = 0.0;
    if (layer_root_count > 0) {
        int first = 3 * min(slot, layer_root_count - 1);
        root.position = vec3(swardListedCoordinate(first), swardListedCoordinate(first + 1), swardListedCoordinate(first + 2));
        root.normal = vec3(0.0, 1.0, 0.0);
        root.key = swardHash(swardHash(uint(layer_seed), floatBitsToUint(root.position.x)), floatBitsToUint(root.position.z));
        root.paint = texelFetch(layer_paint, swardLayerTexel(root.position.xz, textureSize(layer_paint, 0)), 0);
        root.widening = slot < layer_root_count ? 1.0 : 0.0;
        return root;
    }
    ivec2 cell = block.xy + ivec2(slot % block.z, (slot / block.z) % block.z);
    uint candidate = uint(slot / (block.z * block.z));
    uint cellKey = swardHash(swardHash(uint(layer_seed), uint(cell.x)), uint(cell.y));
    uint second = candidate;
    second ^= (second >> 1u) & 0x55555555u;
    second ^= (second >> 2u) & 0x33333333u;
    second ^= (second >> 4u) & 0x0F0F0F0Fu;
    second ^= (second >> 8u) & 0x00FF00FFu;
    uvec2 offset = uvec2(swardOwenScramble(candidate, swardHash(cellKey, 0u)), swardOwenScramble(second, swardHash(cellKey, 1u)));
    vec2 at = (vec2(cell) + vec2(offset) / 65536.0) * 2.0;

    root.paint = texelFetch(layer_paint, swardLayerTexel(at, textureSize(layer_paint, 0)), 0);
    uint rank = candidate * 256u + cellKey % 256u;
    uint limit = uint(layer_rank_limit) * uint(root.paint.r * 255.0 + 0.5);
    vec2 inside = (at - layer_extent.xy) / layer_extent.zw;
    if (rank * 255u >= limit || min(inside.x, inside.y) < 0.0 || max(inside.x, inside.y) >= 1.0) {
        return root;
    }
    vec4 ground = swardGroundAt(at);
    root.position = vec3(at.x, ground.w, at.y);
    root.normal = ground.xyz;
    root.key = swardHash(cellKey, candidate + 2u);

    // With distance the highest ranks fade out, and the rest widen to keep the coverage.
    vec3 fromCamera = root.position - camera;
    float drawn = layer_detail.x / max(dot(fromCamera, fromCamera), 0.0001) * 1024.0;
    float ratio = float(limit) / 255.0 / drawn;
    float fading = clamp(ratio - 0.75, 0.0, 0.25);
    float maxWidening = layer_quads == 0 ? max(0.7 * layer_height / layer_width, 1.0) : 4.0;
    root.widening = clamp(4.0 * (1.0 - float(rank) / drawn), 0.0, 1.0) * min(ratio / (min(ratio, 1.0) - 2.0 * fading * fading), maxWidening);
    return root;
}

vec2 swardDirection(float turns) {
    return vec2(cos(turns * 6.2831853), sin(turns * 6.2831853));
}

// `corner` is the side from -1 to 1, the fraction of the height, and the quad.
SwardGrassVertex swardGrassVertex(SwardRoot root, vec3 corner, SwardWind wind, vec3 camera, vec3 cameraRight) {
    vec2 at = root.position.xz;
    uint key = root.key;
    uint seed = uint(layer_seed);
    bool isBlade = layer_quads == 0;
    float away = distance(camera, root.position);
    vec3 toCamera = (camera - root.position) / away;
    vec3 heightAndLean = (root.paint.gba * 255.0 - 128.0) / 127.0;

    // Clumps are the Voronoi cells of a jittered grid.
    uint clumpKey = 0u;
    vec2 clumpOffset = vec2(3.0);
    for (int index = 0; index < 4; index++) {
        vec2 cell = floor(at / layer_clump_size - 0.5) + vec2(float(index & 1), float(index >> 1));
        uint cellKey = swardHash(swardHash(seed + 2u, uint(int(cell.x))), uint(int(cell.y)));
        vec2 offset = at / layer_clump_size - cell - (0.125 + 0.75 * vec2(swardRandom(cellKey, 0u), swardRandom(cellKey, 1u)));
        if (dot(offset, offset) < dot(clumpOffset, clumpOffset)) {
            clumpKey = cellKey;
            clumpOffset = offset;
        }
    }

    vec2 site = 1.0 - texelFetch(layer_site, swardLayerTexel(at, textureSize(layer_site, 0)), 0).rg;
    float grown = clamp(layer_growth.x - layer_growth.y * swardRandom(key, 23u), 0.0, 1.0);
    float growth = grown * mix(0.3, 1.0, pow(clamp((site.x - 0.1) / 0.9, 0.000001, 1.0), 0.7) * sqrt(site.y));
    vec2 patchAndDead = swardPatchAndDead(at, layer_variety, seed);
    bool hasSeedHead = swardRandom(key, 27u) < layer_variety.y;
    float dryness = swardRandom(key, 26u) < patchAndDead.y ? 1.0 : smoothstep(0.0, 0.25, clamp((0.6 - site.x) / 0.55, 0.0, 1.0) - 0.85 * swardRandom(key, 24u));
    float vigour = swardNoise(at * 0.55, seed) + swardRandom(key, 1u) - 1.0;
    float height = layer_height * (hasSeedHead ? 1.25 : 1.0) * growth * (1.0 + 0.8 * layer_variation * vigour) * (1.0 + 0.7 * layer_clumping * (swardRandom(clumpKey, 2u) - 0.5)) *
                   mix(0.55, 1.0, root.paint.r) * exp2(2.0 * heightAndLean.x) * clamp(4.0 * (1.0 - away / layer_detail.y), 0.0, 1.0);
    float width = layer_width * root.widening * sqrt(growth) * (isBlade ? 0.7 + 0.6 * swardRandom(key, 5u) : 1.0);

    vec2 clumpFacing = 2.2 * clumpOffset + 0.5 * swardDirection(swardRandom(clumpKey, 3u));
    vec2 facing = normalize(mix(swardDirection(swardRandom(key, 0u)), clumpFacing, isBlade ? 0.75 * layer_clumping : 0.0) + 0.0001);
    vec2 lean = heightAndLean.yz;
    vec2 curl = facing * (isBlade ? layer_curl * (0.6 + 1.9 * swardRandom(key, 6u)) : 0.0) * (hasSeedHead ? 0.4 : 1.0);
    vec2 bend = swardGrassBend(wind.velocity, pliancy, ceil(1.1 * wind.period) * wind.phase + swardRandom(key, 4u));
    float pressure = min(length(wind.trample), 1.0);
    vec2 tilt = 0.22 * curl + 0.85 * lean + (isBlade ? 0.25 * bend : bend + facing * 0.7 * dryness);
    tilt = tilt * (1.0 - pressure) + wind.trample * (1.2 + 0.2 * swardRandom(key, 7u)) + 0.2 * pressure * facing;
    float gust = swardGustStrength(wind.velocity, length(wind.mean), pliancy) * (1.0 - pressure);

    float ripeness = swardNoise(at * 0.23, seed + 1u) * 1.4 + mix(swardRandom(key, 2u), swardRandom(clumpKey, 4u), layer_clumping) * 0.6 - 1.0;
    float brightness = 1.0 + 0.5 * layer_variation * (mix(swardRandom(key, 3u), swardRandom(clumpKey, 5u), 0.6 * layer_clumping) - 0.5);
    vec3 low = layer_has_image ? vec3(1.0) : layer_colour;
    vec3 high = layer_has_image ? low : mix(low, layer_tip_colour, clamp(0.7 + 1.1 * layer_variation * ripeness, 0.0, 1.0));
    vec4 paint = texelFetch(layer_tint, swardLayerTexel(at, textureSize(layer_tint, 0)), 0);
    vec3 painted = pow(paint.rgb / max(paint.a, 0.004) + 0.000001, vec3(2.2));
    float youth = 1.0 - smoothstep(0.3, 1.0, grown);
    vec3 straw = vec3(0.5, 0.37, 0.14);
    // A widened instance stands for many, so it takes their mean colour.
    float merged = smoothstep(1.5, 5.0, root.widening);
    dryness = mix(dryness, mix(smoothstep(0.0, 1.1, min((0.6 - site.x) / 0.55, 1.0)), 1.0, patchAndDead.y), merged);
    low = mix(low, 0.7 * layer_patch_colour, patchAndDead.x);
    high = mix(mix(high, 1.2 * layer_patch_colour, patchAndDead.x), straw, 0.75 * mix(hasSeedHead ? 1.0 : 0.0, layer_variety.y, merged));
    low = min(mix(mix(mix(low, (layer_has_image ? 1.0 : 0.6) * painted, paint.a), layer_young_colour, youth), straw, dryness) * brightness, vec3(1.0));
    high = min(mix(mix(mix(high, painted, paint.a), layer_young_colour, youth), straw, dryness) * brightness, vec3(1.0));
    float leafArea = swardLeafArea(layer_optical_depth, isBlade) * root.paint.r * root.paint.r * growth * growth * (1.0 - 0.7 * pressure);

    SwardGrassVertex placed;
    float along = corner.y;
    float thinningStart = layer_root_count > 0 ? 400.0 : sqrt(layer_detail.x * 1024.0 / float(layer_rank_limit));
    placed.canopy = vec4(mix(low, high, isBlade ? 0.33 : 0.45) * swardCanopyBrightness(toCamera, root.normal, wind.mean, pliancy, gust, layer_canopy_fit.xyz),
                         layer_has_image ? 0.0 : 0.85 * swardCanopyBlend(away, thinningStart));
    if (isBlade) {
        vec2 curve = (curl * (1.0 - 0.6 * min(length(lean), 1.0)) + 0.5 * lean + facing * 0.7 * dryness) * (1.0 - 0.4 * min(length(bend), 1.0)) + 1.15 * bend;
        curve = (curve * (1.0 - pressure) + wind.trample * 0.3) * along;
        // Two-point Gauss quadrature of the direction, so the blade keeps its length as it bends.
        vec3 spine = (swardTiltedUp(tilt + curve * 0.2113) + swardTiltedUp(tilt + curve * 0.7887)) * (0.5 * along * height);
        spine.y = max(spine.y, 0.06 * along * height - dot(spine.xz, root.normal.xz) / max(root.normal.y, 0.3));
        vec3 heading = swardTiltedUp(tilt + curve);
        vec3 across = vec3(-facing.y, 0.0, facing.x);
        across = normalize(across - 0.9 * heading * dot(across, heading));
        vec3 face = cross(across, heading);
        vec3 front = face * clamp(6.0 * dot(face, toCamera), -1.0, 1.0);
        // Edge-on blades widen toward the camera, or half the field would be hairlines.
        placed.position = root.position + spine + (across - front * 0.45 * dot(toCamera, across)) * (0.5 * corner.x * width * swardBladeOutline(along, hasSeedHead));
        placed.normal = normalize(mix(root.normal, normalize(front + across * (0.45 * corner.x) + 0.15 * root.normal), 1.0 - placed.canopy.a));
        placed.uv = vec3(0.5, 0.5, along);
        float gustGain = mix(1.0, 1.0 + 1.6 * gust, along);
        placed.low = vec4(low * gustGain, leafArea);
        placed.high = vec4(high * gustGain, dot(root.normal, toCamera));
        return placed;
    }
    vec2 turn = swardDirection(corner.z / (layer_quads == 2 ? 4.0 : 3.0));
    vec2 side = facing * turn.x + vec2(-facing.y, facing.x) * turn.y;
    if (layer_quads > 1) {
        tilt += vec2(-side.y, side.x) * 0.35;
    } else {
        // Directly below the camera, billboards align with the screen and lean back.
        float steep = smoothstep(0.4, 1.0, toCamera.y);
        vec2 forward = normalize(toCamera.xz + (0.001 + 1.5 * steep) * vec2(-cameraRight.z, cameraRight.x));
        tilt -= forward * (0.75 * steep);
        side = vec2(forward.y, -forward.x) * (facing.x < 0.0 ? -1.0 : 1.0);
    }
    vec2 foot = side * (0.5 * corner.x * width);
    vec3 upright = swardTiltedUp(tilt * min(1.0, 1.4 / max(length(tilt), 0.0001)));
    placed.position = root.position + vec3(foot.x, -dot(foot, root.normal.xz) / max(root.normal.y, 0.3), foot.y) + upright * along * height;
    placed.normal = root.normal;
    float frame = float(((key >> 8u) + uint(corner.z)) % uint(layer_frames));
    placed.uv = vec3((frame + 0.5 + 0.5 * corner.x) / float(layer_frames), 1.0 - along, along);
    placed.low = vec4(low * (layer_has_image ? 1.0 : 1.3), leafArea);
    placed.high = vec4(high * (1.0 + 1.6 * gust), dot(root.normal, toCamera));
    return placed;
}

// The alpha-test threshold of a tuft. With one threshold, its mipmaps would lose their tips and turn solid below, so it
// varies from one column of texels to the next (Wyman and McGuire 2017, "Hashed Alpha Testing"). `u` is in texels, and
// `uSlopes` are its screen-space derivatives.
float swardTuftCutoff(float u, vec2 uSlopes) {
    float texelsPerPixel = max(length(uSlopes), 1.0);
    float column = floor(u / exp2(floor(log2(texelsPerPixel) + 0.7)));
    return mix(0.5, 0.03 + 0.9 * fract(0.618034 * column), smoothstep(1.0, 6.0, texelsPerPixel));
}

// The arguments are the interpolated fields of `SwardGrassVertex`, and the texture's colour.
vec3 swardGrassAlbedo(vec3 texel, float height, vec4 low, vec4 high, vec4 canopy) {
    float up = clamp(height, 0.0, 1.0);
    vec3 near = layer_quads == 0 ? mix(low.rgb, high.rgb, up * up * up) : texel * mix(low.rgb, high.rgb, smoothstep(0.2, 0.95, up));
    return mix(near, canopy.rgb, canopy.a);
}

float swardGrassRoughness(vec4 canopy) {
    return mix(swardBladeRoughness, swardCanopyRoughness(layer_canopy_fit.xyz), canopy.a);
}

// Differs for each blade, and for each strip of a tuft. An instance's colour is random, so it serves as its key.
uint swardStripKey(vec3 uv, vec4 low) {
    return swardHash(floatBitsToUint(low.g), uint(uv.x * float(layer_frames) * 7.0));
}

// A tuft stands for blades that face every way, so each strip of it takes a normal of its own. `normal` is the
// interpolated one, in the space of `toCamera`.
vec3 swardGrassNormal(vec3 normal, vec3 toCamera, vec3 uv, vec4 low, vec4 canopy) {
    if (layer_quads == 0) {
        return normal;
    }
    uint strip = swardStripKey(uv, low);
    float sine = 2.0 * swardRandom(strip, 0u) - 1.0;
    vec3 side = normalize(cross(normal, toCamera) + 0.00001);
    vec3 face = cross(side, normal) * sqrt(1.0 - sine * sine) + side * sine + normal * (0.1 + 0.35 * uv.z * swardRandom(strip, 1u));
    return normalize(mix(normalize(face), normal, canopy.a));
}

SwardResponse swardGrassResponseAt(vec3 uv, vec4 low, vec4 high, vec4 canopy) {
    float above = low.a * swardShareAbove(clamp(uv.z, 0.0, 1.0), layer_quads == 0) * (1.0 - canopy.a);
    SwardResponse response = swardGrassResponse(canopy.a, above, low.a * canopy.a, high.a, swardUsualSunExtinction);
    response.direct = swardSunFleck(response, swardRandom(swardStripKey(uv, low), 2u));
    return response;
}
