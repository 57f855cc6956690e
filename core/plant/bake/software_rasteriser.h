#pragma once

#include "core/plant/mesh/plant_mesh.h"

namespace sward {

/// Renders orthographic views of a plant at one keyframe on the CPU, so workers and exporters can bake without OpenGL.
class SoftwareRasteriser {
public:
    SoftwareRasteriser(const PlantMesh& mesh, float keyframe);

    const FlatArray<PosedVertex>& vertices() const { return vertices_; }

    /// Discards the triangles that are entirely below y = 0.
    void cullBelowGround();

    /// The bounding rectangle in the plane of the first two `axes`. The third axis points at the camera.
    Rectangle extentIn(const glm::mat3& axes) const;

    /// Renders unlit albedo and view-space normals, with sky visibility in the normals' alpha. `normalBend` tilts leaf
    /// normals toward the open sky.
    TextureSet render(const glm::mat3& axes, const Rectangle& viewRect, glm::ivec2 size, float normalBend = 0) const;

private:
    struct Face;
    class Band;

    /// Sorts roughly front to back, so that the depth test saves most alpha-test texture reads.
    std::vector<Face> facesByDepth(const std::vector<glm::vec3>& points, int rows) const;

    const PlantMesh& mesh_;
    FlatArray<PosedVertex> vertices_;
    FlatArray<std::uint32_t> indices_;
};

/// Shades the output of `render` with a directional light from the upper left.
Image applyLighting(const TextureSet& rendered);

} // namespace sward
