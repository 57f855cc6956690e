#include "render/ground/ground_materials.h"

#include "core/grass/grass_field.h"
#include "core/scatter/scatter_field.h"

namespace sward {
namespace {

MaskField maskFieldOf(const Project& project, LayerRef layer, const MaskInputs& inputs) {
    if (layer.kind == LayerKind::Scatter)
        return scatterMaskOf(project.scatter[layer.index], inputs);
    return {maskOf(project, layer), inputs,
            layer.kind == LayerKind::Grass
                ? std::optional(GrowthLimits{ExclusionMask::forGrass(project, inputs.sharedScatter())})
                : std::nullopt};
}

} // namespace

void GroundMaterials::prepare(const Frame& frame, const MaskInputs& inputs) {
    const Project& project = *frame.scene.project;
    const std::optional<LayerRef>& shown = frame.display.mask;
    const DirtyRect dirty =
        splat_.update(project, inputs, shown ? std::optional(maskFieldOf(project, *shown, inputs)) : std::nullopt);
    const glm::ivec2 size(splat_.images()[0].width, splat_.images()[0].height);
    if (std::exchange(splatSize_, size) != size)
        splatTexture_ = gl::makeTexture(GL_RGBA8, size * glm::ivec2(1, SplatMap::imageCount));
    for (int top = 0; const Image& image : dirty.empty() ? std::span<const Image>() : splat_.images()) {
        gl::writeTexels(splatTexture_, 0, dirty.begin + glm::ivec2(0, top), dirty.end - dirty.begin, size.x, GL_RGBA,
                        GL_UNSIGNED_BYTE, std::as_bytes(std::span(&image.at(dirty.begin.x, dirty.begin.y), 1)));
        top += size.y;
    }

    std::vector<std::pair<GroundPattern, GroundImages>> contents;
    for (const GroundLayer& layer : splat_.materials())
        contents.emplace_back(layer.pattern, layer.images);
    if (contents != atlasContents_) {
        atlas_ = gl::uploadImage(buildGroundAtlas(splat_.materials()), GL_RGBA8);
        if (!gl::isSoftware())
            glTextureParameterf(atlas_.name(), GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
        atlasContents_ = std::move(contents);
    }
    layers_ = groundLayerUniforms(splat_.materials());
}

void GroundMaterials::bind() const {
    glBindTextureUnit(SplatUnit, splatTexture_.name());
    glBindTextureUnit(GroundAtlasUnit, atlas_.name());
    glUniform1i(GroundLayerCountUniform, static_cast<GLint>(splat_.materials().size()));
    glUniform4fv(GroundLayersUniform, static_cast<GLsizei>(layers_.size()), &layers_[0].x);
}

} // namespace sward
