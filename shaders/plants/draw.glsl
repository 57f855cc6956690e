// One batch of a mesh, on a range of plants. Mirrors render/plants/plant_draw.h.
#import "render/gl/shader_interface.h"

struct PlantDraw {
    float roughness;
    float translucency;
    float emission;
    float normalStrength;
    float gain;
    float minCoverage;  // Negative without an alpha test.
    float underside;
    bool isTwoSided;
    vec2 trunkRadius;
    vec2 progressRange;
    float repeatsPerMetre;
    float fade;  // -1 to fade out during the step, 1 to fade in.
    uint kind;
    bool hasHighlight;
    uint firstPlant;
    uint firstJoint;
    uint jointCount;
    uint keyframeCount;
    uint firstPose;
    uint firstVertex;
    uint firstIndex;
    uint organTriangles;
    uint organs;
    uint firstTriangle;
    int cascade;
    uint padding;
};

#ifdef COMPUTE_RASTERISER
layout(std430, binding = DrawsBuffer) readonly buffer Draws { PlantDraw draws[]; };
PlantDraw draw;
#else
layout(std140, binding = DrawBlock) uniform Draw { PlantDraw draw; };
#endif
