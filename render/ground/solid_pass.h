#pragma once

#include "core/terrain/mesh_ground.h"
#include "render/ground/ground_shading.h"

namespace sward {

/// Mirrors shaders/terrain/solid.vert.
struct SolidVertex {
    glm::vec3 position;
    std::uint32_t tint;
    glm::vec2 uv;
    glm::uvec2 normal;
};

/// Draws an imported level with its materials, and the obstacles.
class SolidPass {
public:
    SolidPass();

    /// Uploads what has changed.
    void prepare(const Frame& frame);
    bool isEmpty() const { return obstacleMesh_.sections.empty() && levelMesh_.sections.empty(); }
    void drawShadows(int cascade);
    void draw(const Frame& frame, const GroundShading& shading);

private:
    using ImagePointer = std::shared_ptr<const Image>;

    /// The triangles of one material.
    struct Section {
        std::size_t first;
        std::size_t indices;
        ImagePointer baseColours;
        MeshAsset::Material material;
    };

    struct Mesh {
        gl::IndexBuffer indexBuffer;
        gl::Buffer vertexBuffer;
        std::vector<Section> sections;

        /// The objects' materials are those of `asset`, which may be null.
        void upload(std::span<const MeshGround::PlacedObject> parts, const MeshAsset* asset);
    };

    void bindImage(GLuint unit, const ImagePointer& image, GLenum format);

    gl::LazyProgram program_{"terrain/solid.vert", "terrain/solid.frag"};
    gl::LazyProgram opaqueShadows_{"terrain/solid.vert"};
    gl::LazyProgram alphaTestedShadows_{"terrain/solid.vert", "terrain/solid_shadow.frag"};
    Mesh levelMesh_;
    GroundPointer level_;
    Mesh obstacleMesh_;
    std::pair<GroundPointer, std::vector<Obstacle>> obstacles_;
    gl::Object white_;
    std::map<std::weak_ptr<const Image>, gl::Object, std::owner_less<>> textures_;
};

} // namespace sward
