// Wind and trampling. Lengths are in metres, and +Y is up.
//
// This file, paint, keyframes, lighting and lod are valid as GLSL, as Godot's shading language and, after prelude.hlsl, as
// HLSL. So they read no textures or uniforms, and spell out every component of a vector.

// The wind where a plant stands.
struct SwardWind {
    vec2 velocity;  // Along x and z, in metres per second.
    vec2 mean;      // The velocity without gusts.
    vec2 trample;   // The direction in which a trampler pushes, times its strength from 0 to 1.
    float phase;    // Position in the wind's loop, from 0 to 1.
    float period;   // Length of the loop, in seconds.
};

// One term of the gusts' Fourier sum, which repeats every 64 m. `mode` is its wave vector and its amplitude, and
// `timing` its cycles per loop and its phase.
vec2 swardGust(vec4 mode, vec2 timing, vec2 at, float phase) {
    return mode.zw * cos(6.2831853 * fract(dot(mode.xy, at) / 64.0 - timing.x * phase + timing.y));
}

// Returns the stronger of `push` and the push of a footprint, which is x, z, radius and strength.
vec2 swardAddFootprint(vec2 push, vec4 footprint, vec2 at) {
    vec2 away = at - footprint.xy;
    vec2 own = away / max(length(away), 0.2 * footprint.z) * footprint.w * (1.0 - smoothstep(0.7, 1.6, length(away) / footprint.z));
    return dot(own, own) > dot(push, push) ? own : push;
}

// The wind map covers 64 m and repeats, so each texel stands for the point nearest to the camera.
vec2 swardWindMapPoint(vec2 uv, vec2 camera) {
    return (uv + floor(camera / 64.0 - uv + 0.5)) * 64.0;
}

// `range` is the largest gust that the map can hold.
vec4 swardEncodeWind(vec2 gust, vec2 push, float range) {
    return (vec4(gust / range, push) * 127.0 + 128.0) / 255.0;
}

// `settings` is the mean velocity, the range and the period. With a range of 0 the texel is ignored. `fromCamera` is the
// horizontal distance, beyond which the footprints in the map belong to another repeat.
SwardWind swardDecodeWind(vec4 texel, vec4 settings, float seconds, float fromCamera) {
    vec4 signedTexel = (texel * 255.0 - 128.0) / 127.0;
    SwardWind wind;
    wind.velocity = settings.xy + signedTexel.xy * settings.z;
    wind.mean = settings.xy;
    wind.trample = signedTexel.zw * sign(settings.z) * (1.0 - smoothstep(26.0, 31.0, fromCamera));
    wind.phase = fract(seconds / settings.w);
    wind.period = settings.w;
    return wind;
}

// The up vector, rotated toward `tilt` by length(tilt) radians.
vec3 swardTiltedUp(vec2 tilt) {
    float angle = max(length(tilt), 0.0001);
    return vec3(tilt * (sin(angle) / angle), cos(angle)).xzy;
}

// Tilts a point about the root, keeping its height's length.
vec3 swardLean(vec3 offset, vec2 tilt) {
    return offset + max(offset.y, 0.0) * (swardTiltedUp(tilt) - vec3(0.0, 1.0, 0.0));
}

// The bend of grass, in radians. It saturates, so that a storm does not push grass into the ground.
vec2 swardGrassBend(vec2 velocity, float pliancy, float flutterTurns) {
    float flutter = 6.2831853 * flutterTurns;
    vec2 bend = pliancy * (0.24 * velocity + 0.04 * length(velocity) * vec2(cos(flutter), sin(2.0 * flutter)));
    return bend / (1.0 + 0.6 * length(bend));
}

// Grass bent by a gust shows its paler side, which makes gusts visible as they cross a field.
float swardGustStrength(vec2 velocity, float meanSpeed, float pliancy) {
    return clamp(pliancy * (length(velocity) - meanSpeed) / (meanSpeed + 2.0), -0.5, 0.5);
}

// The velocity that moves a plant. It saturates in a storm, and a large crown spans several gusts.
vec2 swardPlantVelocity(SwardWind wind, float height, float pliancy) {
    vec2 velocity = mix(wind.velocity, wind.mean, 0.6 * smoothstep(1.0, 10.0, height));
    return pliancy * velocity / (1.0 + 0.05 * length(velocity));
}

// Phase angle of an oscillation near that frequency, rounded to fit the wind's loop. It varies with position.
float swardSwayAngle(SwardWind wind, vec3 root, float hertz) {
    return 6.2831853 * fract(ceil(hertz * wind.period) * wind.phase + dot(root.xz, vec2(0.37, 0.23)));
}

// Tall plants sway more slowly.
float swardTrunkHertz(float height) {
    return 1.1 * inversesqrt(height + 0.3);
}

// The displacement of a branch. The length of `sway` is its amplitude, and the angle its phase.
vec3 swardBranchSway(SwardWind wind, vec2 velocity, vec3 root, float height, vec2 sway) {
    float angle = swardSwayAngle(wind, root, 2.6 * swardTrunkHertz(height));
    vec2 wave = sway * cos(angle) + vec2(sway.y, -sway.x) * sin(angle);
    return 0.006 * vec3(velocity * (0.6 * length(sway) + wave.x), 0.6 * length(velocity) * wave.y).xzy;
}

// A leaf's flutter, from -1 to 1. `leafPhase` tells leaves apart.
float swardFlutter(SwardWind wind, vec3 root, float height, float leafPhase) {
    return sin(swardSwayAngle(wind, root, 2.3 + swardTrunkHertz(height)) + leafPhase);
}

// Bends `offset`, which is relative to the root, by the wind and by trampling.
vec3 swardBendTrunk(SwardWind wind, vec2 velocity, vec3 root, float height, vec3 offset) {
    float angle = swardSwayAngle(wind, root, swardTrunkHertz(height));
    vec2 lean = (velocity * (0.45 + 0.35 * sin(angle)) + vec2(-velocity.y, velocity.x) * 0.18 * sin(2.0 * angle)) * 0.034 * pow(height + 0.6, -0.75);
    return swardLean(offset, lean * clamp(offset.y / height, 0.0, 1.5) + 1.2 * wind.trample * (1.0 - smoothstep(1.0, 2.0, height)));
}

// All of the above for one vertex of an exported plant. `flutter` is its normal times its flutter amount. A rigid
// object has a height of 0.
vec3 swardAnimatePlant(SwardWind wind, vec3 root, float height, vec3 offset, vec2 sway, vec3 flutter) {
    if (height <= 0.0) {
        return offset;
    }
    vec2 velocity = swardPlantVelocity(wind, height, 1.0);
    float leafPhase = dot(sway, vec2(610.0, 470.0)) / height;
    vec3 moved = offset + swardBranchSway(wind, velocity, root, height, sway) +
                 flutter * (0.008 * length(velocity) * swardFlutter(wind, root, height, leafPhase));
    return swardBendTrunk(wind, velocity, root, height, moved);
}
