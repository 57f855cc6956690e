#pragma once

namespace sward::ui {

/// What the properties show and Delete removes.
struct Selection {
    enum Kind { Terrain, Wind, Camera, Layer, Species, Plant, Stage, Link };

    Kind kind = Terrain;
    int number = 0; ///< The index of a layer or plant; the id of a species or stage; the stage that a link leaves.
    int target = 0; ///< The stage that a link enters.

    bool operator==(const Selection&) const = default;
};

} // namespace sward::ui
