#pragma once

#include "render/plants/impostor_textures.h"
#include "render/plants/plant_culler.h"

namespace sward {

/// One batch of a mesh, on the plants of a group. Mirrors shaders/plants/draw.glsl.
struct PlantDraw {
    float roughness;
    float translucency;
    float emission;
    float normalStrength;
    float gain;
    float minCoverage;
    float underside;
    std::uint32_t isTwoSided;
    glm::vec2 trunkRadius;
    glm::vec2 progressRange;
    float repeatsPerMetre;
    float fade;
    MeshBatch::Kind kind;
    std::uint32_t hasHighlight;
    std::uint32_t firstPlant;
    std::uint32_t firstJoint;
    std::uint32_t jointCount;
    std::uint32_t keyframeCount;
    std::uint32_t firstPose; ///< Added to a pose's index, modulo 2^32.
    // The rest are for the compute rasteriser. The first two index the `MeshPool`.
    std::uint32_t firstVertex;
    std::uint32_t firstIndex;
    std::uint32_t organTriangles;
    std::uint32_t organs;
    std::uint32_t firstTriangle; ///< In its dispatch.
    int cascade;
    std::uint32_t padding;
};

/// The impostors of a group. Mirrors shaders/plants/impostor.glsl.
struct ImpostorDraw {
    glm::vec4 first;
    glm::vec4 last;
    std::uint32_t firstPlant;
    std::uint32_t plantCount;
    std::uint32_t firstTriangle;
    int cascade;
};

ImpostorDraw impostorDrawOf(const DrawGroup& group, const ImpostorTextures& textures);

/// Calls `visit` for each draw of the group's mesh. A batch whose material changes during the step has two.
void forEachDraw(const Frame& frame, const DrawGroup& group, bool multisampled,
                 const std::function<void(const PlantDraw&, const MeshBatch&, const TexturePointer&)>& visit);

} // namespace sward
