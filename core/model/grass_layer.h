#pragma once

#include "core/model/paint_map.h"
#include "core/model/property.h"

namespace sward {

enum class Technique { Billboards, Crossed, Sprites, Blades };

enum class AreaKind { Rect, Circle, Polygon };

struct Area {
    AreaKind kind = AreaKind::Rect;
    std::vector<double> numbers; ///< x, z, width, depth; or x, z, radius; or the x and z of each corner.
    UnknownKeys unknown;

    bool operator==(const Area&) const = default;
};

/// What the artist asked for. The plants themselves are never stored: see core/grass/grass_field.h.
struct GrassLayer {
    std::string name = "Grass";
    Technique technique = Technique::Crossed;
    double density = 30;
    double height = 0.45;
    double width = 0.5;
    double variation = 0.5;
    double stiffness = 0.5;
    Colour colour{0x4c, 0x86, 0x2c};
    Colour tipColour{0xb4, 0xc8, 0x5c};
    std::uint32_t seed = 1;

    std::vector<Area> areas;
    PaintMap sown;   ///< The share of `density` that was painted on.
    PaintMap erased; ///< The share that was rubbed out of the areas.
    UnknownKeys unknown;

    static const PropertyTable<GrassLayer>& properties();
    bool operator==(const GrassLayer&) const = default;
};

} // namespace sward
