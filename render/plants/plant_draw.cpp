#include "render/plants/plant_draw.h"

namespace sward {

ImpostorDraw impostorDrawOf(const DrawGroup& group, const ImpostorTextures& textures) {
    const auto paramsOf = [&](std::size_t end) {
        const std::shared_ptr<const Impostor>& impostor = (*group.mesh)->impostors[end];
        return glm::vec4(impostor->radius, impostor->top, impostor->translucency, textures.layerOf(impostor));
    };
    return {paramsOf(0), paramsOf(1),  static_cast<std::uint32_t>(group.first), static_cast<std::uint32_t>(group.count),
            0,           group.cascade};
}

void forEachDraw(const Frame& frame, const DrawGroup& group, bool multisampled,
                 const std::function<void(const PlantDraw&, const MeshBatch&, const TexturePointer&)>& visit) {
    const MeshPointer& mesh = group.meshAtLod();
    const bool castsShadows = group.cascade != Cascades::none;
    for (const MeshBatch& batch : mesh->batches) {
        const bool isAlphaTested = batch.material.texture && batch.material.texture->alphaTested &&
                                   (castsShadows || frame.display.style < RenderStyle::Wireframe);
        const auto visitWith = [&](const SurfaceMaterial& material, float tile, float fade) {
            const TexturePointer& texture = material.texture;
            const bool hasNormalMap = texture && !texture->normals.values.empty() && !frame.quality.isPreview;
            visit({.roughness = material.roughness,
                   .translucency = material.translucency,
                   .emission = material.emission,
                   .normalStrength = hasNormalMap ? material.normalStrength : 0,
                   .gain = texture ? texture->gain : 1,
                   .minCoverage = !isAlphaTested ? -1
                                  : multisampled ? minSampleCoverage
                                                 : 0.5F,
                   .underside = material.underside,
                   .isTwoSided = batch.material.twoSided ? 1U : 0U,
                   .trunkRadius = mesh->trunkRadius,
                   .progressRange = mesh->progressRange,
                   .repeatsPerMetre = 1 / tile,
                   .fade = fade,
                   .kind = batch.kind,
                   .hasHighlight = !castsShadows && frame.highlight && frame.highlight->mesh == mesh ? 1U : 0U,
                   .firstPlant = static_cast<std::uint32_t>(group.first),
                   .firstJoint = batch.firstJoint,
                   .jointCount = static_cast<std::uint32_t>(mesh->jointCount),
                   .keyframeCount = static_cast<std::uint32_t>(mesh->keyframeCount),
                   .organTriangles = static_cast<std::uint32_t>(batch.geometry->indices.size() / 3),
                   .organs = batch.instanceCount,
                   .cascade = group.cascade},
                  batch, castsShadows && !isAlphaTested ? nullptr : texture);
        };
        const bool crossFades = batch.fadeFrom && !castsShadows;
        if (crossFades)
            visitWith(batch.fadeFrom->first, batch.fadeFrom->second, -1);
        visitWith(batch.material, batch.tile, crossFades ? 1 : 0);
    }
}

} // namespace sward
