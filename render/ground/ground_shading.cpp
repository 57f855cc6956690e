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

    constexpr int side = 32;
    meanCover_ = glm::vec4(0);
    for (int index = 0; index < side * side; ++index) {
        const glm::ivec2 at = (2 * glm::ivec2(index % side, index / side) + 1) * size_ / (2 * side);
        const glm::u8vec4 texel = image.at(at.x, at.y);
        meanCover_ += glm::vec4(linearOf(texel), static_cast<float>(texel.a) / 255) / float{side * side};
    }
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

glm::vec3 GroundShading::meanAlbedo(const Project& project) const {
    const glm::vec3 soil = glm::mix(meanSoil(project.terrain), snowAlbedo,
                                    0.8F * snowOn(1, static_cast<float>(project.season.snowCover())));
    // Blades trap some of the light between them.
    return soil * (1 - meanCover_.a) + 0.6F * glm::vec3(meanCover_);
}

} // namespace sward
