#version 450 core
// Ray-marches cumulus clouds (Schneider 2015, "The real-time volumetric cloudscapes of Horizon: Zero Dawn"). The result
// is premultiplied.
#include "common/image_pass.glsl"
#include "sky/cloud_layer.glsl"

layout(binding = PassUnit) uniform sampler3D billows;
layout(location = StepsUniform) uniform int steps;
layout(binding = OutputImage, rgba16f) uniform writeonly image2D clouds;

const float extinctionPerMetre = 0.016;

// Positive inside a cloud. It has a flat base, and is taller where the coverage is greater.
float cloudShape(vec2 point, float height) {
    float billow = textureLod(billows, vec3(point - cloudOffset, height * cloudThickness) / 1500.0, 0).r;
    // The higher parts lean and bulge, or a cloud would have upright walls.
    vec2 below = point + vec2(620.0, 260.0) * (height * height - 0.1) + vec2(-420.0, 520.0) * (billow - 0.6) * sqrt(max(height, 0.0));
    return min(min(cloudCoverageAt(below), 1.15) + 0.12 - height * (0.6 + 0.65 * height) - 0.9 * (1.0 - billow), 7.0 * height - 1.1 * (1.0 - billow) + 0.2);
}

float opticalDepthToSun(vec2 point, float height) {
    float sum = 0.0;
    for (float away = 45.0; away < 600.0; away *= 3.0)
        sum += 1.1 * away * clamp(5.0 * cloudShape(point + toSun.xz * away, height + toSun.y * away / cloudThickness) - 0.2, 0.0, 1.0);
    return extinctionPerMetre * sum;
}

void main() {
    vec2 pixel = vec2(gl_GlobalInvocationID.xy) + 0.5;
    vec3 ray = viewRay(pixel / vec2(imageSize(clouds)));
    float start = distanceToCloudBase(ray);
    float span = min(start * cloudThickness / cloudBase, 7000.0);
    float stride = span / float(steps);
    // The R2 sequence (Roberts 2018). Blurred, `pixelNoise` would leave upright streaks.
    float noise = fract(dot(pixel, vec2(0.7548777, 0.5698403)));
    float forward = phaseFunction(dot(ray, toSun), 0.65);
    vec3 sky = skyLight(vec3(0, 1, 0));

    vec4 sum = vec4(0);
    for (int index = ray.y > 0.0 ? 0 : steps; index < steps && sum.a < 0.99; ++index) {
        float along = (float(index) + noise) * stride;
        vec2 point = cameraPosition.xz + ray.xz * (start + along);
        float height = along * cloudBase / (start * cloudThickness);
        float shape = cloudShape(point, height);
        // Software renderers run both sides of a branch, but do skip a loop.
        for (bool isInside = shape > 0.0; isInside; isInside = false) {
            float wisps = textureLod(billows, vec3(point - cloudOffset, height * cloudThickness).zxy / 375.0, 0).r;
            float opacity = 1.0 - exp(-extinctionPerMetre * stride * clamp(7.0 * (shape - 0.36 * (1.0 - wisps)), 0.0, 1.0));
            float depth = opticalDepthToSun(point, height);
            // Light that has scattered several times reaches deeper, and in all directions.
            float sun = (0.12 + 0.6 * forward) * exp(-depth) + 0.19 * exp(-depth / 3.0) + 0.16 * exp(-depth / 16.0);
            vec3 light = cloudSunColour * sun + sky * mix(0.5, 1.0, height) + 0.15 * groundRadiance;
            sum += (1.0 - sum.a) * opacity * vec4(light, 1);
        }
    }
    sum.rgb = compressSky(sum.rgb / (1.5 * sum.a + 1e-6)) * 1.5 * sum.a;
    imageStore(clouds, ivec2(pixel), sum * (cloudContrastAt(start + 0.3 * span) / max(sum.a, 0.99)));
}
