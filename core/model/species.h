#pragma once

#include "core/model/stage_graph.h"

namespace sward {

inline constexpr double maxTerrainSide = 16'000;

struct Species {
    int id = 0; ///< Lasts through renaming while the project is open. It is not saved.
    std::string name = "Plant";
    std::string file; ///< If not empty, `rules` were read from this file, and are not saved with the project.
    std::string rules;
    StageGraph stages;
    UnknownKeys unknown;

    static const PropertyTable<Species>& properties();
    bool operator==(const Species&) const = default;
};

struct Plant {
    static constexpr std::int64_t seedOfRules = -1;

    int species = 0; ///< Its id.
    glm::dvec2 position{0};
    double rotation = 0;
    double scale = 1;
    std::int64_t seed = seedOfRules;
    double start = 0;
    double rate = 1;
    UnknownKeys unknown;

    /// The time on its species' timeline at `time` on the scene's ruler, and the other way round.
    double ownTime(double time) const { return (time - start) * rate; }
    double sceneTime(double time) const { return start + time / rate; }

    static const PropertyTable<Plant>& properties();
    bool operator==(const Plant&) const = default;
};

} // namespace sward
