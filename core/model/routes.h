#pragma once

#include "core/model/property.h"

namespace sward {

/// A smooth way through some points, which is kept clear of grass and plants.
struct Path {
    std::string name = "Path";
    double width = 1.2;
    double softness = 0.4;
    std::vector<glm::dvec2> points;
    UnknownKeys unknown;

    /// The spline as short straight pieces.
    std::vector<glm::vec2> centreLine() const;

    static const PropertyTable<Path>& properties();
    bool operator==(const Path&) const = default;
};

/// Something that pushes the grass down. With one point it stands; with more it goes from one to the next.
struct Trampler {
    std::string name = "Trampler";
    double radius = 0.5;
    double speed = 1.5;
    double start = 0;
    double direction = 0;
    double recovery = 4;
    bool visible = true;
    bool grazes = false;
    double reach = 1.2;
    double regrowth = 20;
    std::vector<glm::dvec2> path;
    std::vector<double> times; ///< Of a recorded walk: the seconds from `start` to each point, in place of `speed`.
    UnknownKeys unknown;

    /// When it is at each point, on the scene's ruler.
    std::vector<double> arrivals() const;

    static const PropertyTable<Trampler>& properties();
    bool operator==(const Trampler&) const = default;
};

} // namespace sward
