#pragma once

#include "core/base/geometry.h"
#include "core/model/world.h"

#include <array>
#include <span>

namespace sward {

/// The camera's right, up and backward directions.
glm::dmat3 axesOf(const Camera& camera);

/// `camera`, moved along its line of sight and sideways until `bounds` fill a picture of this shape.
Camera framing(const Bounds& bounds, double aspect, Camera camera = {});

/// The same for points, whose box may be much larger than they look.
Camera framing(std::span<const glm::vec3> points, double aspect, Camera camera);

/// Looks straight down on a room, which then shows as a flat picture with `height` of it from top to bottom.
Camera overRoom(glm::dvec2 centre, double height);

/// All of a room, as large as fits in a picture of this shape.
Camera framingRoom(const Room& room, double aspect);

/// A camera with the size of its picture.
struct View {
    Camera camera;
    glm::ivec2 size{1};

    float aspect() const { return static_cast<float>(size.x) / static_cast<float>(size.y); }

    /// How many pixels a metre covers, one metre away.
    float focalLength() const;

    /// To clip space, with depth from 1 at the near plane to 0 infinitely far away, which keeps float depth precise.
    glm::mat4 viewProjection() const;

    /// Left, right, bottom and top, with normals of unit length that point inward.
    std::array<glm::vec4, 4> sidePlanes() const;

    bool sees(const Bounds& bounds) const;

    /// Pixels count from the top left.
    Ray rayThrough(glm::vec2 pixel) const;
    glm::vec2 pixelOf(glm::vec3 point) const;

    bool operator==(const View&) const = default;
};

/// `View::sees`, for many boxes against the same planes.
bool reachesInside(const Bounds& bounds, const std::array<glm::vec4, 4>& planes);

} // namespace sward
