#include "core/model/grass_layer.h"

namespace sward {

const PropertyTable<GrassLayer>& GrassLayer::properties() {
    static const PropertyTable<GrassLayer> table{
        {"name",
         &GrassLayer::name,
         {.label = "Name", .tooltip = "Names the layer in exports and on the command line."}},
        {"technique",
         &GrassLayer::technique,
         {.label = "Technique",
          .choices = {"billboards", "crossed", "sprites", "blades"},
          .tooltip = "Billboards turn to face the camera; crossed quads stand still. Sprites and blades are drawn as "
                     "crossed quads."}},
        {"density",
         &GrassLayer::density,
         {.label = "Density",
          .unit = "per m²",
          .range = {0, 5000},
          .tooltip = "Plants on a square metre at full paint."}},
        {"height",
         &GrassLayer::height,
         {.label = "Height",
          .unit = "m",
          .range = {0.001, 100},
          .step = 0.05,
          .tooltip = "The mean height of a plant."}},
        {"width",
         &GrassLayer::width,
         {.label = "Width", .unit = "m", .range = {0.001, 100}, .step = 0.05, .tooltip = "The width of a tuft."}},
        {"variation",
         &GrassLayer::variation,
         {.label = "Variation",
          .range = {0, 1},
          .step = 0.05,
          .tooltip = "How much height and colour differ from plant to plant and from patch to patch."}},
        {"stiffness",
         &GrassLayer::stiffness,
         {.label = "Stiffness", .range = {0, 1}, .step = 0.05, .tooltip = "At 1 the wind does not bend it at all."}},
        {"color", &GrassLayer::colour, {.label = "Colour", .tooltip = "The colour of the blades."}},
        {"tipColor",
         &GrassLayer::tipColour,
         {.label = "Tip colour", .tooltip = "The colour that the blades take on toward their tips."}},
        {"seed",
         &GrassLayer::seed,
         {.label = "Seed", .range = {0, maxSeed}, .tooltip = "Another seed puts the roots in other places."}},
    };
    return table;
}

} // namespace sward
