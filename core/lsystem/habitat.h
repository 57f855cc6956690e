#pragma once

#include <glm/glm.hpp>

#include <optional>
#include <vector>

namespace sward::lsys {

/// The nearest point of a surface.
struct Contact {
    double distance;   ///< Below 0 under the ground.
    glm::dvec3 normal; ///< Away from the surface.
};

/// Something that casts shade.
struct Foliage {
    glm::vec3 position;
    float area;
};

/// What lies around a plant during one step, in the space and the units of the turtle's drawing. Unless it is
/// overridden, the plant stands alone on level ground.
class Habitat {
public:
    Habitat() = default;
    Habitat(const Habitat&) = delete;
    Habitat& operator=(const Habitat&) = delete;
    virtual ~Habitat() = default;

    virtual double heightOf(glm::dvec3 point) const { return point.y; }
    virtual glm::dvec3 groundNormalUnder(glm::dvec3 /*point*/) const { return {0, 1, 0}; }
    /// Nothing if none is within `reach`.
    virtual std::optional<Contact> obstacleNear(glm::dvec3 /*point*/, double /*reach*/) const { return std::nullopt; }
    /// Of the other plants.
    virtual std::vector<Foliage> neighbours() const { return {}; }
};

} // namespace sward::lsys
