#pragma once

#include "render/frame.h"
#include "render/gl/program.h"

namespace sward {

/// Draws the plants and their shadows. A mesh is uploaded once, with all its keys: growth is then a uniform.
class PlantPass {
public:
    PlantPass();

    /// Uploads the meshes that are new, and draws the shadow map.
    void prepare(const Frame& frame);
    void draw(const Frame& frame) const;

private:
    struct Uploaded {
        gl::Buffer vertices;
        gl::Buffer indices;
        gl::Buffer poses;
    };

    void upload(const MeshPointer& mesh);
    void drawShadows(const Frame& frame);
    void bind(const PlacedPlant& plant) const;

    gl::Program program_{"plants/plant.vert", "plants/plant.frag"};
    gl::Program shadowProgram_{"plants/shadow.vert"};
    gl::Object vertexArray_ = gl::makeVertexArray();
    gl::Object shadowTarget_ = gl::makeFramebuffer();
    gl::Object shadowMap_;
    int shadowSide_ = 0;
    /// An entry lasts as long as its mesh does, so scrubbing back to a transition uploads nothing.
    std::map<std::weak_ptr<const PlantMesh>, Uploaded, std::owner_less<>> meshes_;

    std::weak_ptr<const Spotlight> spotlight_;
    gl::Buffer spotlitJoints_;
};

} // namespace sward
