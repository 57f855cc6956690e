// The shape and the surface of a tuft's quads.
#include "grass/shapes.glsl"
#include "grass/sample.glsl"
#import "core/grass/tuft.cpp" quadLean

layout(binding = PassUnit) uniform sampler2D atlas;

const float atlasBias = -0.4;
const float maxAlphaSlope = 2.0;

struct QuadVertex {
    vec3 position;
    vec2 uv;
};

// Each quad has four vertices: the two bottom corners, then the two top corners.
QuadVertex quadVertex(GpuGrassInstance tuft, uint vertex) {
    uint quad = vertex / 4u;
    vec2 corner = vec2(vertex & 1u, (vertex >> 1) & 1u);
    vec2 facing = normalize(unpackSnorm4x8(tuft.facingAndLight).xy);
    vec2 tilt = unpackHalf2x16(tuft.tilt);
    vec3 normal = unpackUpwardNormal(tuft.normal);

    float angle = twoPi * float(quad) / (layer.quads == 2u ? 4.0 : 3.0);
    vec2 across = facing * cos(angle) + vec2(-facing.y, facing.x) * sin(angle);
    if (layer.quads > 1u) {
        tilt += vec2(-across.y, across.x) * quadLean;
    } else {
        // Directly below the camera, billboards would form rings of lines, so there they align with the screen and lean
        // back.
        vec3 toCamera = cascade < 0 ? normalize(cameraPosition - tuft.root) : toSun;
        float steep = layer.technique == GrassTechnique_Sprites ? 0.0 : smoothstep(0.4, 1.0, toCamera.y);
        vec2 front = normalize(toCamera.xz + (1e-3 + 1.5 * steep) * vec2(-cameraBasis[0].z, cameraBasis[0].x));
        tilt -= front * (0.75 * steep);
        across = (layer.technique == GrassTechnique_Sprites ? cameraBasis[0].xz : vec2(front.y, -front.x)) * (facing.x < 0.0 ? -1.0 : 1.0);
    }
    vec2 foot = across * (corner.x - 0.5) * widthInPass(tuft);
    if (layer.waving == WavingMode_Vertex) {
        vec2 point = tuft.root.xz + foot;
        tilt += swardGrassBend(windAt(point), layer.pliancy, layer.flutterCycles * windPhase + dot(point, vec2(0.9, 0.7))) * (1.0 - trampleAt(tuft.root.xz).z);
    }

    // The side edges rotate about their bottom corners, so they keep their length and the roots stay fixed.
    vec3 upright = swardTiltedUp(tilt * min(1.0, 1.4 / max(length(tilt), 1e-4)));
    if (layer.technique == GrassTechnique_Sprites)
        upright = cameraBasis[1].xyz * upright.y + cameraBasis[0].xyz * dot(upright, cameraBasis[0].xyz);
    vec3 position = tuft.root + vec3(foot.x, -dot(foot, normal.xz) / max(normal.y, 0.3), foot.y) + upright * corner.y * tuft.height;
    return QuadVertex(position, vec2((float(((tuft.key >> 8) + quad) % layer.frames) + corner.x) / float(layer.frames), 1.0 - corner.y));
}

// `packedTuft` is from `packSurface`, and `key` differs for each quad.
GrassSample tuftSample(uvec4 packedTuft, uint key, vec2 uv, vec3 texel, vec3 toCamera) {
    // With multisampling, the pixel centre may lie far outside a thin quad.
    float up = clamp(1.0 - uv.y, 0.0, 1.0);
    vec4 root = unpackRootColour(packedTuft.x);
    vec3 tipColour = unpackTipColour(packedTuft.y) * gustBrightness(packedTuft.y);
    vec3 albedo = texel * mix(root.rgb * (layer.useImageColours ? 1.0 : 1.3), tipColour, smoothstep(0.2, 0.95, up));
    vec3 ground = unpackUpwardNormal(packedTuft.w);
    // A tuft stands for blades that face every way, so each strip of it takes a normal of its own.
    uint strip = swardHash(key, uint(uv.x * float(layer.frames) * 7.0));
    float sine = 2.0 * swardRandom(strip, 0u) - 1.0;
    vec2 ahead = normalize(toCamera.xz + 1e-6);
    vec3 normal = normalize(vec3(ahead * sqrt(1.0 - sine * sine) + vec2(-ahead.y, ahead.x) * sine, 0).xzy + ground * (0.1 + 0.35 * up * swardRandom(strip, 1u)));
    return GrassSample(albedo, normal, ground, root.a * swardShareAbove(up, false), swardRandom(strip, 2u), skyAndSunOf(packedTuft.z));
}
