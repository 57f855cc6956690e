#pragma once

#include "core/mask/ground_atlas.h"
#include "render/frame/frame.h"
#include "render/gl/objects.h"

namespace sward {

/// The GPU copy of the ground's splat map and textures, for kits/shaders/ground_material.glsl.
class GroundMaterials {
public:
    /// Uploads what has changed.
    void prepare(const Frame& frame, const MaskInputs& inputs);

    /// Whether there are materials, wet shores or a mask to show.
    bool isUsed() const { return !splat_.isBlank(); }
    /// Sets the textures, and the uniforms of the program in use.
    void bind() const;
    /// Of the bare ground.
    glm::vec3 meanColour(const Terrain& terrain) const { return splat_.meanColour(terrain.colour.linear()); }

private:
    SplatMap splat_;
    gl::Object splatTexture_;
    glm::ivec2 splatSize_{0};
    std::optional<std::vector<std::pair<GroundPattern, GroundImages>>> atlasContents_;
    gl::Object atlas_;
    GroundLayerUniforms layers_{};
};

} // namespace sward
