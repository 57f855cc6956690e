// Where a plant stands, and how the wind takes it. Mirrors render/plants/standing.h.
#include "grass/air.glsl"

struct Stance {
    vec3 root;
    float scale;
    vec2 facing;
    float progress;
    float height;
    vec2 slope;
    float pliancy;
    float widening;
};

layout(std430, binding = 2) readonly buffer Stances { Stance stances[]; };

vec3 turned(Stance plant, vec3 vector) {
    return vec3(plant.facing.x * vector.xz + plant.facing.y * vec2(vector.z, -vector.x), vector.y).xzy;
}

// The angle of a swing at about that rate, which is made to fit the wind's loop. Neighbours are out of step.
float swing(Stance plant, float hertz) {
    return turn * fract(ceil(hertz * windLoop) * windPhase + dot(plant.root.xz, vec2(0.37, 0.23)));
}

// Tall plants are slow.
float trunkHertz(Stance plant) {
    return 1.1 * inversesqrt(plant.height + 0.3);
}

// Levels off in a storm. A large crown spans several gusts, and so feels more of the mean.
vec2 windOn(Stance plant) {
    vec2 velocity = mix(windAt(plant.root.xz), meanWind, 0.6 * smoothstep(1.0, 10.0, plant.height));
    return plant.pliancy * velocity / (1.0 + 0.05 * length(velocity));
}

// `offset` from the root, once the whole plant has bent to the wind and to what treads on it.
vec3 bent(Stance plant, vec2 velocity, vec3 offset) {
    float angle = swing(plant, trunkHertz(plant));
    vec2 lean = (velocity * (0.45 + 0.35 * sin(angle)) + vec2(-velocity.y, velocity.x) * 0.18 * sin(2.0 * angle)) * 0.034 * pow(plant.height + 0.6, -0.75);
    float up = max(offset.y, 0.0);
    vec2 tilt = lean * min(up / plant.height, 1.5) + 1.2 * trampleAt(plant.root.xz).xy * (1.0 - smoothstep(1.0, 2.0, plant.height));
    float radians = max(length(tilt), 1e-6);
    return offset + up * vec3(tilt * sin(radians) / radians, cos(radians) - 1.0).xzy;
}
