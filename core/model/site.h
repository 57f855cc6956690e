#pragma once

#include "core/model/paint_map.h"
#include "core/model/property.h"

namespace sward {

/// What a place, or a stage, gives a plant. Both run from 0 to 1.
struct Site {
    double water = 1;
    double light = 1;

    Site operator*(const Site& other) const { return {water * other.water, light * other.light}; }

    /// The share of its full pace at which a plant grows. shaders/common/site.glsl mirrors this and the next.
    double vigour() const {
        return std::pow(std::clamp((water - 0.1) / 0.9, 0.0, 1.0), 0.7) * std::sqrt(std::clamp(light, 0.0, 1.0));
    }
    /// How far a plant wilts if this lasts.
    double thirst() const { return std::clamp((0.6 - water) / 0.55, 0.0, 1.0); }

    auto operator<=>(const Site&) const = default;
};

/// Moisture and light over the ground. The maps hold what is missing, so bare ground stores nothing and lacks nothing.
struct SiteMaps {
    PaintMap dry;
    PaintMap shade;
    UnknownKeys unknown;

    bool empty() const { return dry.empty() && shade.empty(); }

    Site at(glm::vec2 point) const {
        const auto left = [point](const PaintMap& map) {
            const PaintMap::TilePointer& tile = map.find(TileIndex::at(point));
            return tile ? 1 - (*tile)[texelAt(point)] / 255.0 : 1;
        };
        return {left(dry), left(shade)};
    }

    bool operator==(const SiteMaps&) const = default;
};

} // namespace sward
