#pragma once

#include "core/plant/baking.h"
#include "core/scene/garden.h"
#include "render/gl/objects.h"

namespace sward {

/// What the GPU holds of plants. Each thing is uploaded when it is first drawn and lasts as long as its original
/// does, so scrubbing back to a transition uploads nothing.
class PlantStore {
public:
    PlantStore();

    void dropExpired();

    /// To storage binding 0.
    void bindPoses(const MeshPointer& mesh);

    /// Returns how many copies one instance holds: GPUs waste most of a wave on an instance as small as a leaf.
    std::uint32_t bindShape(const Batch& batch);

    /// They start with those of one copy.
    const gl::Buffer& verticesOf(const Batch& batch) {
        bindShape(batch);
        return shapes_[batch.shape].vertices;
    }
    /// Blank ones stand for what it lacks.
    void bindTexture(const TexturePointer& texture, unsigned coloursUnit, unsigned normalsUnit);

private:
    struct Geometry {
        gl::Buffer vertices;
        gl::Buffer indices;
        std::uint32_t copies = 1;
    };

    struct Maps {
        gl::Object colours;
        gl::Object normals;
    };

    template <class Original, class Copy>
    using Kept = std::map<std::weak_ptr<const Original>, Copy, std::owner_less<>>;

    gl::Object vertexArray_ = gl::makeVertexArray();
    Maps blank_;
    Kept<PlantMesh, gl::Buffer> poses_;
    Kept<Shape, Geometry> shapes_;
    Kept<Texture, Maps> textures_;
};

} // namespace sward
