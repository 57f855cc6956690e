#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace sward {

inline constexpr std::size_t maxPolygonCorners = 20'000;

using Outline = std::vector<glm::vec3>;
using Triangle = std::array<std::uint32_t, 3>;

/// The outline's normal, as long as its area.
glm::vec3 vectorArea(const Outline& outline);

/// Cuts a polygon, convex or not, into triangles by clipping ears. A growing polygon has several outlines and one set
/// of triangles, so ears are chosen that suit them all; where there are none, the first outline decides.
std::vector<Triangle> triangulate(std::span<const Outline> outlines);

} // namespace sward
