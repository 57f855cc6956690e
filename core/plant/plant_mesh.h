#pragma once

#include "core/base/flat_array.h"
#include "core/plant/figure.h"

namespace sward {

/// A pose as the GPU reads it. shaders/common/plant_pose.glsl mirrors it.
struct PackedPose {
    glm::vec3 position;
    float size;
    std::array<std::uint32_t, 2> rotation; ///< x, y, z, w as signed 16-bit fractions.
    std::array<std::uint32_t, 2> colour;   ///< Linear red, green, blue as unsigned 16-bit fractions.

    static PackedPose of(const Pose& pose);
    Pose unpacked() const;
};

/// A vertex rides on a joint, and only joints have keys: growth costs memory by the piece, not by the vertex.
struct PlantVertex {
    glm::vec3 position; ///< In the joint's frame, in units of its size.
    std::uint32_t joint;
    glm::vec3 normal;
    float shade; ///< Multiplies the joint's colour.
};

struct PosedVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec3 colour;
};

/// A plant ready to draw: still if it has one key, and otherwise moving through them at an even pace.
struct PlantMesh {
    FlatArray<PlantVertex> vertices;
    FlatArray<std::uint32_t> indices;
    std::size_t solidIndices = 0; ///< Stems and fruit come first; the rest are sheets, seen from both sides.
    std::size_t joints = 0;
    std::size_t keys = 1;
    FlatArray<PackedPose> poses; ///< All joints of the first key, then of the second, and so on.
    Bounds reach;                ///< Holds the plant at every key, loosely.
    /// By joint: the piece that it shows in the drawing of `step`, and in that of the next. The last vertex of a
    /// triangle
    /// rides on a joint of the triangle's own piece.
    FlatArray<std::array<std::uint32_t, 2>> pieces;
    int step = 0;

    std::size_t segments = 0;
    std::size_t organs = 0; ///< Polygons included.

    std::size_t triangles() const { return indices.size() / 3; }
    std::size_t bytes() const;
    void scale(float factor);

    /// Where `progress`, from 0 to 1, falls among the keys.
    float keyAt(float progress) const { return progress * static_cast<float>(keys - 1); }

    /// The vertices at a key or between two, as the plant shader places them.
    FlatArray<PosedVertex> posed(float key) const;
};

Bounds boundsOf(std::span<const PosedVertex> vertices);

} // namespace sward
