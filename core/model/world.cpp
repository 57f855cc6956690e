#include "core/model/world.h"

#include "core/model/species.h"

namespace sward {

const PropertyTable<Terrain>& Terrain::properties() {
    static const PropertyTable<Terrain> table{
        {"size",
         &Terrain::size,
         {.label = "Size",
          .unit = "m",
          .range = {0.01, maxTerrainSide},
          .tooltip = "The extent in x and z, around the origin."}},
        {"heightmap",
         &Terrain::heightmap,
         {.tooltip = "A PNG, relative to the project. Its first row lies at the lowest z."}},
        {"height",
         &Terrain::height,
         {.unit = "m", .range = {0, maxTerrainSide}, .tooltip = "The height of white in the height map. Black is 0."}},
        {"hills",
         &Terrain::hills,
         {.label = "Hills",
          .unit = "m",
          .range = {0, 2000},
          .step = 0.25,
          .tooltip = "The height of rolling hills. 0 is flat."}},
        {"hillSize",
         &Terrain::hillSize,
         {.label = "Hill size",
          .unit = "m",
          .range = {0.5, maxTerrainSide},
          .tooltip = "The distance from one hill to the next."}},
        {"seed",
         &Terrain::seed,
         {.label = "Seed", .range = {0, maxSeed}, .tooltip = "Another seed gives other hills."}},
        {"color", &Terrain::colour, {.label = "Colour", .tooltip = "The colour of bare ground."}},
    };
    return table;
}

const PropertyTable<Wind>& Wind::properties() {
    static const PropertyTable<Wind> table{
        {"direction",
         &Wind::direction,
         {.label = "Direction",
          .unit = "°",
          .range = {-360, 360},
          .step = 5,
          .tooltip = "Where it blows to, from +X toward +Z."}},
        {"speed",
         &Wind::speed,
         {.label = "Speed", .unit = "m/s", .range = {0, 100}, .step = 0.5, .tooltip = "The mean speed."}},
        {"gustiness",
         &Wind::gustiness,
         {.label = "Gustiness", .range = {0, 1}, .step = 0.05, .tooltip = "How strong the gusts are beside the mean."}},
        {"loop",
         &Wind::loop,
         {.label = "Loop",
          .unit = "s",
          .range = {0.1, 3600},
          .tooltip = "The time after which the wind repeats exactly."}},
    };
    return table;
}

const PropertyTable<Camera>& Camera::properties() {
    static const PropertyTable<Camera> table{
        {"eye",
         &Camera::eye,
         {.label = "Eye", .unit = "m", .range = {-1e9, 1e9}, .step = 0.25, .tooltip = "Where the camera stands."}},
        {"target",
         &Camera::target,
         {.label = "Target",
          .unit = "m",
          .range = {-1e9, 1e9},
          .step = 0.25,
          .tooltip = "The point that it looks at."}},
        {"fov",
         &Camera::fov,
         {.label = "Field of view",
          .unit = "°",
          .range = {1, 150},
          .tooltip = "From the bottom of the picture to the top."}},
    };
    return table;
}

} // namespace sward
