#pragma once

#include "core/base/flat_array.h"
#include "core/base/geometry.h"
#include "core/base/image.h"

#include <memory>

namespace sward {

/// A vertex rides on a joint, and only joints have keys: growth costs memory by the piece, not by the vertex.
struct PlantVertex {
    glm::vec3 position; ///< In the joint's frame, in units of its size.
    std::uint32_t joint;
    glm::vec3 normal;
    glm::u8vec4 tint; ///< The square roots of what multiplies the joint's colour.
    glm::vec2 uv;     ///< On a tube, x is the angle around it.
};

inline constexpr glm::u8vec4 noTint{255};

struct Shape {
    FlatArray<PlantVertex> vertices;
    FlatArray<std::uint32_t> indices;

    // Of an organ:
    float radius = 0; ///< Of a ball around the joint that holds it.
    float area = 0;   ///< What it hides when it faces the eye.
    glm::vec3 centre{0};

    /// Of a file's mesh, which has its triangles here: those of each of its pictures, which may be null.
    std::vector<std::pair<std::shared_ptr<const Shape>, std::shared_ptr<const Image>>> sections;
};

using ShapePointer = std::shared_ptr<const Shape>;

} // namespace sward
