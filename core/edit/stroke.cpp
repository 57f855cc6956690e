#include "core/edit/stroke.h"

#include "core/grass/area_set.h"

#include <algorithm>

namespace sward {
namespace {

float distanceToLine(glm::vec2 point, glm::vec2 from, glm::vec2 to) {
    const glm::vec2 line = to - from;
    const float along = from == to ? 0 : std::clamp(glm::dot(point - from, line) / glm::dot(line, line), 0.0F, 1.0F);
    return glm::distance(point, from + line * along);
}

/// Moves each texel away from its value before the stroke by the touch, unless the stroke has moved it further already.
void press(PaintMap& map, const PaintMap& before, TileIndex tile, const PaintTile& touch, bool raises) {
    const PaintTile base = before.texels(tile);
    PaintTile texels = map.texels(tile);
    for (std::size_t index = 0; index < texels.size(); ++index) {
        const auto pressed =
            static_cast<std::uint8_t>(std::clamp(base[index] + (raises ? touch[index] : -touch[index]), 0, 255));
        texels[index] = raises ? std::max(texels[index], pressed) : std::min(texels[index], pressed);
    }
    map.set(tile, texels);
}

} // namespace

const PropertyTable<Brush>& Brush::properties() {
    static const PropertyTable<Brush> table{
        {"radius",
         &Brush::radius,
         {.label = "Radius",
          .unit = "m",
          .range = brushRadii,
          .step = 0.1,
          .tooltip = "The size of the brush. [ and ] change it."}},
        {"strength",
         &Brush::strength,
         {.label = "Strength",
          .range = {0.01, 1},
          .step = 0.05,
          .tooltip = "The share of the layer's density that one stroke adds or takes."}},
        {"softness",
         &Brush::softness,
         {.label = "Softness",
          .range = {0, 1},
          .step = 0.05,
          .tooltip = "The share of the radius over which the brush fades."}},
    };
    return table;
}

Stroke::Stroke(const GrassLayer& layer, const Rectangle& ground, const Brush& brush, bool erases)
    : before_(layer), result_(layer), ground_(ground), brush_(brush), erases_(erases) {}

PaintTile Stroke::touchOf(TileIndex tile, glm::vec2 from, glm::vec2 to) const {
    const auto radius = static_cast<float>(brush_.radius);
    const float core = radius * std::min(static_cast<float>(1 - brush_.softness), 0.999F);
    PaintTile touch{};
    auto* texel = touch.begin();
    for (int row = 0; row < tileTexels; ++row)
        for (int column = 0; column < tileTexels; ++column)
            *texel++ = static_cast<std::uint8_t>(std::lround(
                255 * brush_.strength *
                (1 - glm::smoothstep(core, radius, distanceToLine(tile.texelCentre(column, row), from, to)))));
    return touch;
}

void Stroke::moveTo(glm::vec2 point) {
    const glm::vec2 from = last_.value_or(point);
    last_ = point;
    const auto radius = static_cast<float>(brush_.radius);
    const AreaSet areas(before_.areas);
    forEachTile(Rectangle{glm::min(from, point) - radius, glm::max(from, point) + radius}.clipped(ground_),
                [&](TileIndex tile) {
                    const Rectangle extent = tile.extent();
                    if (!extent.overlaps(ground_) ||
                        distanceToLine(extent.min + tileMetres / 2, from, point) > radius + tileMetres)
                        return;
                    const PaintTile touch = touchOf(tile, from, point);
                    press(result_.sown, before_.sown, tile, touch, !erases_);
                    if (erases_ && areas.touches(extent))
                        press(result_.erased, before_.erased, tile, touch, true);
                });
}

} // namespace sward
