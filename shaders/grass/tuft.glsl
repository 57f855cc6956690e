// What the scatter pass hands to the drawing, and the layer that both read. render/passes/grass_pass.cpp mirrors them.

struct Tuft {
    vec3 root;
    float height;
    vec3 tipColour;
    uint brightnessAndRootLight;
    uint yawAndWidth;
    uint bend;   // Where the wind has the tip, in heights.
    uint slope;  // The ground normal's x and z.
    uint key;
};

layout(std140, binding = 1) uniform Layer {
    vec3 colour;
    float height;
    vec3 tipColour;
    float width;
    float variation;
    float pliancy;
    float flutterCycles;
    float detail;  // The most plants to a square metre that are drawn one metre away.
    float reach;   // Beyond this distance none are.
    uint seed;
    uint quota;
    uint quads;
} layer;

const uint verticesPerQuad = 6u;
