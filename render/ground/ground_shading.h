#pragma once

#include "core/grass/ground_cover.h"
#include "render/frame/frame.h"
#include "render/gl/program.h"
#include "render/ground/ground_materials.h"

namespace sward {

/// Parameters with which the ground's shaders imitate grass that is too distant to draw.
struct FarGrass {
    float thinningStart = 1;
    float drawDistance = 1;
    float pliancy = 0;
    glm::vec4 canopyFit{0.5, 0.8, 0.3, 0};
};

/// The materials, and the grass as seen from above, which the terrain, a level and the backdrop are all shaded with.
class GroundShading {
public:
    /// Uploads what has changed.
    void prepare(const Frame& frame, const MaskInputs& inputs, const std::vector<GrassField>& fields);
    void setFarGrass(const FarGrass& farGrass) { farGrass_ = farGrass; }

    /// The variant that `use` picks.
    const gl::Program& variantOf(const Frame& frame, gl::LazyProgram& program, bool withMaterials,
                                 std::array<std::string_view, 2> macros) const;
    /// Uses a program that includes shaders/terrain/ground_surface.glsl.
    void use(const Frame& frame, gl::LazyProgram& program, bool withMaterials = true,
             std::array<std::string_view, 2> macros = {}) const;

    /// The premultiplied colour of the grass, and its coverage.
    glm::vec4 meanCover() const { return meanCover_; }
    /// Of the ground under the grass and the snow.
    glm::vec3 meanSoil(const Terrain& terrain) const { return materials_.meanColour(terrain); }
    glm::vec3 meanAlbedo(const Project& project) const {
        return meanGroundAlbedo(meanSoil(project.terrain), meanCover_, project.season);
    }

private:
    GroundMaterials materials_;
    GroundCover cover_;
    gl::Object texture_;
    glm::ivec2 size_{0};
    glm::vec4 meanCover_{0};
    FarGrass farGrass_;
};

} // namespace sward
