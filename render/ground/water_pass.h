#pragma once

#include "core/terrain/water_mesh.h"
#include "render/frame/frame.h"
#include "render/frame/scene_target.h"
#include "render/gl/program.h"

namespace sward {

/// Draws lakes and rivers over the rest of the opaque scene, which they refract and reflect.
class WaterPass {
public:
    void draw(const Frame& frame, SceneTarget& target);

private:
    struct Surface {
        glm::vec4 colourAndClarity;
        std::size_t indicesOnGround = 0; ///< The rest are in the backdrop.
        Bounds bounds;
        gl::Buffer vertices;
        gl::IndexBuffer indices;
    };

    gl::LazyProgram program_{"water/water.vert", "water/water.frag"};
    GroundPointer ground_;
    bool extends_ = false; ///< Into the backdrop.
    std::vector<Surface> surfaces_;
};

} // namespace sward
