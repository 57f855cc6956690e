#include "core/model/species.h"

#include "core/base/property_info.h"

namespace sward {

const PropertyTable<Species>& Species::properties() {
    static const PropertyTable<Species> table{
        {"name",
         &Species::name,
         {.label = "Name", .tooltip = "The species' name, in exports and on the command line."}},
        {"file", &Species::file, {.tooltip = "A rule file, relative to the project, in place of 'rules'."}},
        {"variants", &Species::variants,
         numberInfo("Variants", "The number of seeds used for new plants. Plants with the same seed share a mesh.",
                    {1, 1000})},
        {"clearing", &Species::clearing,
         quantityInfo("Clearing radius",
                      "Grass thins out within this distance of each plant, times its scale and maturity.", "m",
                      {0, 100}, 0.25)},
        {"rigid",
         &Species::rigid,
         {.label = "Rigid", .tooltip = "The wind does not move it, as with a rock or a log.", .sparse = true}},
        {"hidden",
         &Species::hidden,
         {.tooltip = "Hides its plants in the editor. Renders and exports still have them.", .sparse = true}},
        {"locked", &Species::locked, {.tooltip = "Its plants cannot be picked, moved or deleted.", .sparse = true}},
    };
    return table;
}

const PropertyTable<Plant>& Plant::properties() {
    static const PropertyTable<Plant> table{
        {"id",
         &Plant::id,
         {.range = {1, maxId},
          .unsetLabel = "From its position",
          .tooltip = "Identifies the plant in the outliner and in exports. Unique within its species."}},
        {"name",
         &Plant::name,
         {.label = "Name",
          .tooltip = "In the outliner and in exports, in place of its species and id.",
          .sparse = true}},
        {"position", &Plant::position,
         quantityInfo("Position", "X and Z. The height follows the ground.", "m", {-1e6, 1e6}, 0.25)},
        {"rotation", &Plant::rotation, angleInfo("Rotation", "Rotation about the vertical axis.")},
        {"tilt",
         &Plant::tilt,
         {.label = "Tilt",
          .unit = "°",
          .range = {-90, 90},
          .tooltip = "How far it leans toward +X and +Z.",
          .sparse = true}},
        {"align",
         &Plant::align,
         {.label = "Align to slope",
          .range = {0, 1},
          .step = 0.25,
          .tooltip = "At 1, it stands square to the ground.",
          .sparse = true}},
        {"sink",
         &Plant::sink,
         {.label = "Sink",
          .unit = "m",
          .range = {-1000, 1000},
          .step = 0.05,
          .tooltip = "How far its root is below the ground.",
          .sparse = true}},
        {"scale", &Plant::scale, numberInfo("Scale", "Multiplies the plant's size.", {0.001, 1000}, 0.05)},
        {"seed",
         &Plant::seed,
         {.label = "Seed",
          .range = {0, maxSeed},
          .unsetLabel = "From the rules",
          .tooltip = "The random seed. Each seed grows a different plant from the same rules."}},
        {"start", &Plant::start, quantityInfo("Start", "When it sprouts on the timeline.", "s", {-1e6, 1e6}, 0.25)},
        {"rate", &Plant::rate, numberInfo("Growth rate", "Multiplies the speed of its timeline.", {0.001, 1000}, 0.05)},
        {"maturity", &Plant::maturity,
         fractionInfo("Maturity", "The fraction of its timeline after which it stops growing.")},
        {"individual",
         &Plant::individual,
         {.label = "Unique instance",
          .tooltip = "Grows its own mesh at its position, and competes for light with other unique instances.",
          .sparse = true}},
        {"scattered",
         &Plant::scattered,
         {.label = "Scattered",
          .tooltip = "Paths hide it, and its water and light are rounded to eighths.",
          .sparse = true}},
        {"hidden",
         &Plant::hidden,
         {.tooltip = "Hides it in the editor. Renders and exports still have it.", .sparse = true}},
        {"locked", &Plant::locked, {.tooltip = "It cannot be picked, moved or deleted.", .sparse = true}},
    };
    return table;
}

} // namespace sward
