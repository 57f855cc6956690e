#pragma once

#include "core/base/unique_name.h"
#include "core/model/project.h"

#include <set>

namespace sward {

/// Bare ground and an empty grass layer.
Project makeEmptyProject();
/// That, and one small plant with example rules.
Project makeDefaultProject();

/// The File > New 2D Room project: a bare floor, an empty sprite layer and one trampler.
Project makeDefaultRoom();

/// Gives the layer a unique name and seed. In a 2D room it is converted to sprites.
void addLayer(Project& project, GrassLayer layer = {});

/// Adds a layer that scatters `species` instead of grass. `height` is the approximate plant height in metres.
void addSpeciesAsGrass(Project& project, const Species& species, double height);

/// Radius and speed default to values that suit the project type (2D room or 3D).
void addTrampler(Project& project, std::vector<glm::dvec2> path);

/// Adds a species with one plant at `position` and returns its id. `rules` defaults to a small example plant.
int addSpecies(Project& project, glm::dvec2 position, const std::string& name = "Plant",
               std::optional<std::string> rules = {});
/// The same for a copy of `species`, which gets its own id and name.
int addSpecies(Project& project, glm::dvec2 position, Species species);
/// The same without a plant.
int addUnplacedSpecies(Project& project, Species species);
/// Returns the id of a species that grows as `species` of `source` does. If there is none, adds a copy, and copies of
/// those that it changes into. Both projects must have the same folder.
int findOrCopySpecies(Project& project, const Project& source, int species);

/// Uses the species' least-used variant seed, and offsets the plant if `position` is occupied.
void addPlant(Project& project, int species, glm::dvec2 position);

/// Also updates every species that is linked to the same rule file.
void setRules(Project& project, int species, const std::string& rules);

/// Also removes the species' plants, its grass layers and its shares of scatter layers.
void removeSpecies(Project& project, int id);

} // namespace sward
