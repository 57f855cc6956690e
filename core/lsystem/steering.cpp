#include "core/lsystem/steering.h"

#include <algorithm>
#include <cmath>

namespace sward::lsys {
namespace {

/// An obstacle is a shell, and a stride that is probed this finely cannot slip through the clearance on both its sides.
constexpr double finestProbe = 1.0 / 48;
constexpr int mostTurns = 10;

Contact surfaceNear(const Habitat& habitat, glm::dvec3 point, double reach) {
    const glm::dvec3 up = habitat.groundNormalUnder(point);
    const Contact ground{habitat.heightOf(point) * up.y, up};
    return habitat.obstacleNear(point, std::min(reach, ground.distance)).value_or(ground);
}

/// Gives the heading that much of `normal`, and keeps its bearing along the surface.
void tilt(Stride& stride, glm::dvec3 normal, double rise) {
    glm::dvec3 along = stride.heading - normal * glm::dot(stride.heading, normal);
    if (glm::length(along) < 1e-4)
        along = stride.aside - normal * glm::dot(stride.aside, normal);
    if (glm::length(along) < 1e-4)
        along = glm::cross(normal, glm::dvec3(normal.y, normal.z, -normal.x));
    rise = std::clamp(rise, -1.0, 1.0);
    stride.heading = normal * rise + glm::normalize(along) * std::sqrt(1 - rise * rise);
}

struct Breach {
    double safe;   ///< How far the stride gets.
    Contact plane; ///< Of the surface that it meets, from the stride's start.
};

std::optional<Breach> firstBreach(const Stride& stride, const Habitat& habitat, double start, double clearance) {
    const double least = std::min(start, 0.9 * clearance) - 1e-6 * stride.length;
    for (double along = 0, room = start; along < stride.length;) {
        const double safe = along;
        // The ground may steepen ahead, so not all of the room is used.
        along = std::min(along + std::max(0.7 * room, finestProbe * stride.length), stride.length);
        const double reach = 1.5 * (stride.length - along) + clearance;
        const Contact near = surfaceNear(habitat, stride.from + stride.heading * along, reach);
        if (near.distance < least)
            return Breach{safe, {near.distance - along * glm::dot(stride.heading, near.normal), near.normal}};
        room = std::min(near.distance, reach);
    }
    return std::nullopt;
}

} // namespace

Stride steered(Stride stride, const Habitat& habitat, double clearance, double cling) {
    clearance = std::max(clearance, finestProbe * stride.length);
    if (const std::optional<Contact> support = cling > 0 ? habitat.obstacleNear(stride.from, cling) : std::nullopt) {
        const double rise = std::max((1.1 * clearance - support->distance) / stride.length, -0.7);
        if (rise < glm::dot(stride.heading, support->normal))
            tilt(stride, support->normal, rise);
    }

    const double reach = 1.5 * stride.length + clearance;
    const double start = std::min(surfaceNear(habitat, stride.from, reach).distance, reach);
    for (int turn = 0;; ++turn) {
        const std::optional<Breach> breach = firstBreach(stride, habitat, start, clearance);
        if (breach && turn == mostTurns)
            stride.length = breach->safe;
        if (!breach || turn == mostTurns)
            return stride;
        // Each further try turns a little more, which leads out of corners and over bumps.
        const auto [distance, normal] = breach->plane;
        tilt(stride, normal,
             std::max((clearance - distance) / stride.length, glm::dot(stride.heading, normal)) + 0.03 * turn);
    }
}

} // namespace sward::lsys
