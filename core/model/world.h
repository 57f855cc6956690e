#pragma once

#include "core/base/image.h"
#include "core/model/property.h"

#include <memory>

namespace sward {

struct Terrain {
    glm::dvec2 size{32, 32};
    std::string heightmap;
    double height = 4;
    double hills = 0;
    double hillSize = 16;
    std::uint32_t seed = 1;
    Colour colour{0x7d, 0x6c, 0x4f};
    std::shared_ptr<const Grid<std::uint16_t>> samples; ///< What was read from `heightmap`.
    UnknownKeys unknown;

    static const PropertyTable<Terrain>& properties();
    bool operator==(const Terrain&) const = default;
};

struct Wind {
    double direction = 30;
    double speed = 4;
    double gustiness = 0.6;
    double loop = 10;
    UnknownKeys unknown;

    static const PropertyTable<Wind>& properties();
    bool operator==(const Wind&) const = default;
};

struct Camera {
    glm::dvec3 eye{6, 3, 9};
    glm::dvec3 target{0, 1, 0};
    double fov = 42;
    UnknownKeys unknown;

    static const PropertyTable<Camera>& properties();
    bool operator==(const Camera&) const = default;
};

} // namespace sward
