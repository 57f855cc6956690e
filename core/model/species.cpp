#include "core/model/species.h"

namespace sward {

const PropertyTable<Species>& Species::properties() {
    static const PropertyTable<Species> table{
        {"name", &Species::name, {.label = "Name", .tooltip = "Names the species in exports and on the command line."}},
        {"file", &Species::file, {.tooltip = "A rule file, relative to the project, in place of 'rules'."}},
    };
    return table;
}

const PropertyTable<Plant>& Plant::properties() {
    static const PropertyTable<Plant> table{
        {"position",
         &Plant::position,
         {.label = "Position",
          .unit = "m",
          .range = {-1e6, 1e6},
          .step = 0.25,
          .tooltip = "x and z. The ground gives the height."}},
        {"rotation",
         &Plant::rotation,
         {.label = "Rotation", .unit = "°", .range = {-360, 360}, .step = 5, .tooltip = "About the upright axis."}},
        {"scale",
         &Plant::scale,
         {.label = "Scale", .range = {0.001, 1000}, .step = 0.05, .tooltip = "Multiplies the plant's size."}},
        {"seed",
         &Plant::seed,
         {.label = "Seed",
          .range = {0, maxSeed},
          .unset = "From the rules",
          .tooltip = "Another seed grows another plant from the same rules."}},
        {"start",
         &Plant::start,
         {.label = "Start",
          .unit = "s",
          .range = {-1e6, 1e6},
          .step = 0.25,
          .tooltip = "When it sprouts on the ruler."}},
        {"rate",
         &Plant::rate,
         {.label = "Rate", .range = {0.001, 1000}, .step = 0.05, .tooltip = "Multiplies the speed of its timeline."}},
    };
    return table;
}

} // namespace sward
