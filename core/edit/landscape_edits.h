#pragma once

#include "core/model/project.h"

namespace sward {

// Edits of ground materials, water, scatter layers and masks. Those that add something give it a unique name, and
// throw `Error` at its limit.

LayerRef addLayer(Project& project, GroundLayer layer);
/// Also gives it a seed of its own.
LayerRef addLayer(Project& project, ScatterLayer layer);
/// Likewise, but above the layers of smaller plants, whose clearance would leave it no room.
LayerRef insertLayerBySize(Project& project, ScatterLayer layer);
void addWater(Project& project, Water water);
void addFilter(Project& project, LayerRef layer, MaskFilter filter);
/// A worn footpath with a verge. Outside a room it gets a dirt track, which is added if there is room for it.
void addPath(Project& project, std::vector<glm::dvec2> points);

/// An unpainted layer of one species, spaced to suit a plant of that size.
ScatterLayer scatterLayerFor(const Species& species, const Bounds& adult);
/// A species that is a mesh file, such as a rock. `link` is relative to the project. Throws `Error` if rules cannot
/// name it.
Species meshSpecies(const std::string& link);

/// Makes the name unique, and updates the paths and filters that use it. An empty name is ignored.
void renameLayer(Project& project, LayerRef layer, const std::string& name);
/// Also removes the filters that read its plants, and takes it off the paths.
void removeLayer(Project& project, LayerRef layer);

/// Turns a scatter layer's plant into a placed one, which comes last. No other plant moves.
void promotePlant(Project& project, std::size_t layer, Plant plant);

/// The project's layers and the species that they use, without what ties them to its ground.
Project extractBiome(const Project& project);
/// Adds the layers and species of `biome`, over `area`. It must have the project's folder.
void applyBiome(Project& project, const Project& biome, const Area& area);

} // namespace sward
