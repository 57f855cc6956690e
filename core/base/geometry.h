#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <limits>
#include <optional>

namespace sward {

inline constexpr glm::vec3 axisX{1, 0, 0};
inline constexpr glm::vec3 axisY{0, 1, 0};
inline constexpr glm::vec3 axisZ{0, 0, 1};
inline constexpr glm::quat noRotation{1, 0, 0, 0};

/// An axis-aligned box, which starts empty.
struct Bounds {
    glm::vec3 min{std::numeric_limits<float>::max()};
    glm::vec3 max{std::numeric_limits<float>::lowest()};

    bool empty() const { return min.x > max.x; }
    glm::vec3 centre() const { return (min + max) * 0.5F; }
    float radius() const { return empty() ? 0 : glm::distance(min, max) * 0.5F; }
    glm::vec3 corner(int index) const { return glm::mix(min, max, glm::bvec3(index & 1, index & 2, index & 4)); }

    void add(glm::vec3 point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }

    void add(const Bounds& other, const glm::mat4& transform = glm::mat4(1)) {
        for (int index = 0; index < 8 && !other.empty(); ++index)
            add(glm::vec3(transform * glm::vec4(other.corner(index), 1)));
    }
};

/// A rectangle on the ground: x and y here are the world's x and z.
struct Rectangle {
    glm::vec2 min{0};
    glm::vec2 max{0};

    static Rectangle around(glm::vec2 a, glm::vec2 b) { return {glm::min(a, b), glm::max(a, b)}; }

    bool empty() const { return min.x >= max.x || min.y >= max.y; }
    glm::vec2 size() const { return max - min; }
    Rectangle grown(float margin) const { return {min - margin, max + margin}; }
    bool contains(glm::vec2 p) const { return p.x >= min.x && p.y >= min.y && p.x < max.x && p.y < max.y; }
    bool overlaps(const Rectangle& other) const { return !clipped(other).empty(); }
    Rectangle clipped(const Rectangle& other) const { return {glm::max(min, other.min), glm::min(max, other.max)}; }

    Rectangle joined(const Rectangle& other) const {
        if (empty() || other.empty())
            return empty() ? other : *this;
        return {glm::min(min, other.min), glm::max(max, other.max)};
    }

    bool operator==(const Rectangle&) const = default;
};

struct Ray {
    glm::vec3 origin;
    glm::vec3 direction; ///< Of unit length.
};

inline glm::vec2 onGround(glm::vec3 point) {
    return {point.x, point.z};
}

inline glm::vec3 normalisedOr(glm::vec3 vector, glm::vec3 fallback) {
    const float length = glm::length(vector);
    return length > 1e-20F ? vector / length : fallback;
}

/// To the nearest point between the two ends.
inline float distanceToLine(glm::vec2 point, glm::vec2 from, glm::vec2 to) {
    const glm::vec2 line = to - from;
    return glm::distance(
        point,
        from + line * glm::clamp(glm::dot(point - from, line) / glm::max(glm::dot(line, line), 1e-20F), 0.0F, 1.0F));
}

/// Along the ray, if it passes through the triangle from either side.
inline std::optional<float> distanceToTriangle(const Ray& ray, glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    const glm::vec3 normal = glm::cross(b - a, c - a);
    const float distance = glm::dot(a - ray.origin, normal) / glm::dot(ray.direction, normal);
    const glm::vec3 hit = ray.origin + ray.direction * distance;
    const auto within = [&](glm::vec3 from, glm::vec3 to) {
        return glm::dot(glm::cross(to - from, hit - from), normal) >= -1e-4F * glm::dot(normal, normal);
    };
    return distance > 0 && within(a, b) && within(b, c) && within(c, a) ? std::optional(distance) : std::nullopt;
}

/// A unit vector, turned over if it points down, as its x and z in two signed 16-bit fractions.
inline std::uint32_t packUpward(glm::vec3 normal) {
    return glm::packSnorm2x16(onGround(normal.y < 0 ? -normal : normal));
}

inline glm::vec3 unpackUpward(std::uint32_t packed) {
    const glm::vec2 flat = glm::unpackSnorm2x16(packed);
    return {flat.x, std::sqrt(glm::max(1 - glm::dot(flat, flat), 0.0F)), flat.y};
}

/// `frame * axisY` in a third of the operations.
inline glm::vec3 headingOf(const glm::quat& frame) {
    return {2 * (frame.x * frame.y - frame.w * frame.z), 1 - 2 * (frame.x * frame.x + frame.z * frame.z),
            2 * (frame.y * frame.z + frame.w * frame.x)};
}

/// Turns `frame` by the least angle that points its +Y along the unit vector `heading`, so that it does not twist.
inline glm::quat aim(glm::quat frame, glm::vec3 heading) {
    const glm::vec3 from = headingOf(frame);
    const float cosine = glm::dot(from, heading);
    const glm::quat turn =
        cosine < -0.999999F ? glm::quat(0, frame * axisX) : glm::quat(1 + cosine, glm::cross(from, heading));
    return glm::normalize(turn * frame);
}

/// Blends two rotations the short way round, as the plant shader does.
inline glm::quat blendRotations(glm::quat a, glm::quat b, float t) {
    return glm::normalize(a * (1 - t) + b * (glm::dot(a, b) < 0 ? -t : t));
}

} // namespace sward
