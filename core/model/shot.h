#pragma once

#include "core/model/stage.h"
#include "core/model/world.h"

#include <optional>
#include <vector>

namespace sward {

/// What a timelapse shows at one moment of the ruler.
struct ShotKey {
    double time = 0;
    Easing easing = Easing::InOut; ///< Of the way from the key before.
    glm::dvec3 eye = Camera().eye;
    glm::dvec3 target = Camera().target;
    double fov = Camera().fov;
    double hour = Sky().hour;
    double wind = 1;
    UnknownKeys unknown;

    Camera camera() const { return {eye, target, fov}; }

    static const PropertyTable<ShotKey>& properties();
    bool operator==(const ShotKey&) const = default;
};

/// How a timelapse is filmed. With no turns and no keys, the project's camera stands still.
struct Shot {
    static constexpr double unset = -1;

    glm::dvec2 size{1280, 720};
    double fps = 30;
    double from = 0;
    double to = unset;
    double length = unset;
    double turns = 0;
    int supersampling = 2;
    std::vector<ShotKey> keys; ///< In any order.
    UnknownKeys unknown;

    /// Where it ends on a ruler of that duration. If nothing happens on the ruler, it shows one loop of the wind.
    double endWithin(double duration, const Wind& wind) const;

    /// Between the keys, or `standing` if there are none, and then turned. `end` is where the shot ends.
    ShotKey at(double time, double end, const ShotKey& standing) const;

    static const PropertyTable<Shot>& properties();
    bool operator==(const Shot&) const = default;
};

} // namespace sward
