#pragma once

#include "core/grass/ground_cover.h"
#include "render/frame.h"
#include "render/gl/program.h"

namespace sward {

class TerrainPass {
public:
    /// Uploads what has changed, and binds the heights for every pass.
    void prepare(const Scene& scene);
    void draw() const;

private:
    void uploadGround();
    void updateCover(const Project& project);

    gl::Program program_{"terrain/terrain.vert", "terrain/terrain.frag"};
    gl::Object vertexArray_ = gl::makeVertexArray();
    gl::Buffer indices_;
    gl::Object heights_;
    gl::Object coverTexture_;
    glm::ivec2 coverSize_{0};
    GroundCover cover_;
    std::shared_ptr<const HeightField> ground_;
};

} // namespace sward
