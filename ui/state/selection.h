#pragma once

namespace sward::ui {

/// What the properties show and Delete removes.
struct Selection {
    enum Kind {
        Terrain,
        Wind,
        Sky,
        Shot,
        ShotKey,
        Camera,
        Part,
        Path,
        Trampler,
        Obstacle,
        Planting,
        Layer,
        Area,
        Species,
        Plant,
        Stage,
        Link
    };

    Kind kind = Terrain;
    /// The id of a species or stage; the stage that a link leaves; the layer of an area; or else an index in its list.
    int number = 0;
    int target = 0; ///< The stage that a link enters, or the index of an area.

    std::size_t index() const { return static_cast<std::size_t>(number); }
    bool operator==(const Selection&) const = default;
};

} // namespace sward::ui
