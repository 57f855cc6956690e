#pragma once

#include "core/model/export_preset.h"
#include "core/model/grass_layer.h"
#include "core/model/obstacle.h"
#include "core/model/routes.h"
#include "core/model/shot.h"
#include "core/model/site.h"
#include "core/model/species.h"
#include "core/model/world.h"

#include <filesystem>

namespace sward {

/// All that a user makes, as plain values. Copies are cheap, since paint is shared.
struct Project {
    Terrain terrain;
    std::optional<Room> room;
    SiteMaps site;
    Wind wind;
    Sky sky;
    std::optional<Camera> camera;
    std::vector<GrassLayer> grass;
    std::vector<Species> species;
    std::vector<Plant> plants;
    Planting planting;
    std::vector<Path> paths;
    std::vector<Trampler> tramplers;
    std::vector<Obstacle> obstacles;
    Shot shot;
    std::vector<ExportPreset> exports;
    UnknownKeys unknown;
    std::filesystem::path folder; ///< What the paths of linked files are relative to.

    /// What files and the window count lengths in.
    double unitsPerMetre() const { return room ? Room::pixelsPerMetre : 1; }

    /// Null if there is none.
    const Species* findSpecies(int id) const;
    Species* findSpecies(int id);

    bool operator==(const Project&) const = default;
};

/// A project that no longer changes, and so can be read on any thread.
using Snapshot = std::shared_ptr<const Project>;

} // namespace sward
