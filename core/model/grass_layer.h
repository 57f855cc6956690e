#pragma once

#include "core/base/image.h"
#include "core/model/paint_map.h"
#include "core/model/property.h"

#include <span>

namespace sward {

enum class Technique { Billboards, Crossed, Sprites, Blades };
enum class Builder { Compute, Geometry };
enum class Edges { Coverage, Test, Blend };
enum class Waving { Object, Vertex, Cluster };
enum class Rooting { Scattered, Vertices };

enum class AreaKind { Rect, Circle, Polygon };

struct Area {
    AreaKind kind = AreaKind::Rect;
    std::vector<double> numbers; ///< x, z, width, depth; or x, z, radius; or the x and z of each corner.
    double softness = 0;
    UnknownKeys unknown;

    static Area polygon(std::span<const glm::dvec2> corners);
    /// Of a polygon.
    std::vector<glm::dvec2> corners() const;

    static const PropertyTable<Area>& properties();
    bool operator==(const Area&) const = default;
};

/// What the artist asked for. The plants themselves are never stored: see core/grass/grass_field.h.
struct GrassLayer {
    static constexpr glm::dvec2 anySlope{0, 90};
    static constexpr glm::dvec2 anyAltitude{-99'999, 99'999};

    std::string name = "Grass";
    int species = 0; ///< The id of the species whose plants it has in place of grass; or 0.
    Technique technique = Technique::Crossed;
    double density = 30;
    double height = 0.45;
    double width = 0.5;
    double bladeWidth = 0.012;
    double curl = 0.5;
    double variation = 0.5;
    double clumping = 0.4;
    double clumpSize = 0.6;
    double stiffness = 0.5;
    Colour colour{0x4c, 0x86, 0x2c};
    Colour tipColour{0xb4, 0xc8, 0x5c};

    double start = 0;
    double seconds = 0;
    double stagger = 0.5;
    Colour youngColour{0x8f, 0xc4, 0x3c};

    std::string image;
    int frames = 1;
    int quads = 3;
    Edges edges = Edges::Coverage;
    Waving waving = Waving::Object;
    Builder builder = Builder::Compute;

    std::uint32_t seed = 1;
    Rooting roots = Rooting::Scattered;
    glm::dvec2 slope = anySlope;
    glm::dvec2 altitude = anyAltitude;
    bool hidden = false;
    bool locked = false;

    std::vector<Area> areas;
    std::array<PaintMap, ChannelCount> paint;
    std::shared_ptr<const Image> picture; ///< What was read from `image`.
    UnknownKeys unknown;

    /// How far a root has grown by then, from 0 to 1. Those of a higher `lot`, which is below 1, sprout later.
    /// shaders/grass/growth.glsl mirrors it.
    float grownAt(double time, float lot) const {
        return seconds > 0 ? static_cast<float>(
                                 std::clamp(((time - start) / seconds - stagger * lot) / (1 - stagger), 0.0, 1.0))
                           : 1;
    }

    static const PropertyTable<GrassLayer>& properties();
    bool operator==(const GrassLayer&) const = default;
};

/// Layers to start from.
std::span<const GrassLayer> grassPresets();

} // namespace sward
