#pragma once

#include "core/base/geometry.h"
#include "core/model/routes.h"

namespace sward {

/// A straight stretch that a trampler has covered. shaders/grass/trample.comp mirrors it.
struct Tread {
    glm::vec2 from;
    glm::vec2 to;
    glm::vec2 heading;
    glm::vec2 recovered; ///< How far the grass is through its recovery at either end, from 0 to 1.
    float radius;
    float crops = 0; ///< 1 if the grass is eaten there, and 0 if it is pushed down.
};

/// A trampler at one moment. All that it has done to the grass follows from its path, never from an earlier frame.
struct Trail {
    Trampler trampler;
    double time = 0;

    /// The last is where it stands now.
    std::vector<Tread> treads() const;
    /// Where an animal has cropped the grass, and it has not yet grown back.
    std::vector<Tread> bites() const;
    glm::vec2 position() const { return treads().back().to; }

    bool operator==(const Trail&) const = default;
};

/// The share of its growth that the grass at a point has lost.
float croppedAt(std::span<const Tread> bites, glm::vec2 point);

/// The share of its speed that a walker keeps in grass of that depth.
inline double paceIn(double depth) {
    return 1 / (1 + 1.2 * depth);
}

} // namespace sward
