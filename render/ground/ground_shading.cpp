#include "render/ground/ground_shading.h"

#include <utility>

namespace sward {

void GroundShading::prepare(const Frame& frame, const MaskInputs& inputs, const std::vector<GrassField>& fields) {
    materials_.prepare(frame, inputs);
    std::vector<GrassField> grown;
    std::ranges::transform(fields, std::back_inserter(grown),
                           [&](const GrassField& field) { return field.averagedAt(frame.scene.time); });
    const DirtyRect dirty = cover_.update(grown, frame.scene.ground->extent());
    if (dirty.empty())
        return;
    const Image& image = cover_.image();
    if (const glm::ivec2 size(image.width, image.height); std::exchange(size_, size) != size)
        texture_ = gl::makeTexture(GL_SRGB8_ALPHA8, size);
    gl::writeTexture(texture_, image, GL_RGBA, GL_UNSIGNED_BYTE, 0, dirty.begin, dirty.end);
    meanCover_ = cover_.mean();
}

const gl::Program& GroundShading::variantOf(const Frame& frame, gl::LazyProgram& program, bool withMaterials,
                                            std::array<std::string_view, 2> macros) const {
    return program.with({frame.quality.macro(), withMaterials && materials_.isUsed() ? "MATERIALS" : "",
                         frame.scene.project->season.snowCover() > 0 ? "SNOW" : "", macros[0], macros[1]});
}

void GroundShading::use(const Frame& frame, gl::LazyProgram& program, bool withMaterials,
                        std::array<std::string_view, 2> macros) const {
    variantOf(frame, program, withMaterials, macros).use();
    if (withMaterials && materials_.isUsed())
        materials_.bind();
    glUniform3f(FarGrassUniform, farGrass_.thinningStart, farGrass_.drawDistance, farGrass_.pliancy);
    glUniform4fv(CanopyFitUniform, 1, &farGrass_.canopyFit.x);
    glBindTextureUnit(PassUnit, texture_.name());
}

} // namespace sward
