// The nearest-vertex mode. Mirrors core/plant/nearest.cpp.

// Fate
const uint keyed = 0u;
const uint arriving = 1u;
const uint leaving = 2u;

// A place or a way, and the fate of its vertex.
struct Mark {
    vec3 vector;
    uint fate;
};

// What is left of a vertex's detour, that far through the step.
vec3 detourAt(Mark detour, float share) {
    return detour.vector * (detour.fate == leaving ? share : 1.0 - share);
}

// On the other plant's vertices, triangles would be webs across it, so they are faded there.
float presenceAt(uint fate, float share) {
    return fate == keyed ? 1.0 : smoothstep(0.0, 0.45, fate == leaving ? 1.0 - share : share);
}
