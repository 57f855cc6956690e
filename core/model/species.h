#pragma once

#include "core/plant/timeline/cut.h"
#include "core/plant/timeline/hand_edits.h"
#include "core/plant/timeline/plant_event.h"
#include "core/plant/timeline/stage_graph.h"

#include <filesystem>

namespace sward {

/// A kind of plant: its L-system rules and stage graph.
struct Species {
    int id = 0; ///< Stable across renames while the project is open. Not saved.
    std::string name = "Plant";
    std::string file; ///< If set, `rules` were loaded from this file and are not saved with the project.
    std::string rules;
    StageGraph stages;
    int variants = 16;
    double clearing = 0;
    bool rigid = false;
    bool hidden = false;
    bool locked = false;
    UnknownKeys unknown;

    /// Base folder of the files that the rules name, for a project in `folder`.
    std::filesystem::path assetFolder(const std::filesystem::path& folder) const {
        return folder / std::filesystem::path(file).parent_path();
    }

    static const PropertyTable<Species>& properties();
    bool operator==(const Species&) const = default;
};

/// One placed instance of a species.
struct Plant {
    static constexpr std::int64_t useRuleSeed = -1;
    static constexpr int maxId = 1'000'000'000;

    int species = 0; ///< Species id.
    int id = 0;      ///< Unique within the species, from 1. Never changes.
    std::string name;
    glm::dvec2 position{0};
    double rotation = 0;
    glm::dvec2 tilt{0};
    double align = 0;
    double sink = 0;
    double scale = 1;
    std::int64_t seed = useRuleSeed;
    double start = 0;
    double rate = 1;
    double maturity = 1;
    bool individual = false;
    bool scattered = false;
    bool isFromLayer = false; ///< A scatter layer's plant, in a copy of the project for an export. Not saved.
    bool hidden = false;
    bool locked = false;
    CopyOnWrite<HandEdits> edits;
    std::vector<Cut> cuts;
    std::vector<PlantEvent> events; ///< In order of time.
    UnknownKeys unknown;

    /// Convert between scene time and time on the species' stage schedule.
    double localTime(double time) const { return (time - start) * rate; }
    double sceneTime(double time) const { return start + time / rate; }

    /// `localTime`, stopped at the plant's maturity on a timeline of `duration` seconds.
    double growthTime(double time, double duration) const {
        return maturity < 1 ? std::min(localTime(time), maturity * duration) : localTime(time);
    }

    /// What the editor calls it. A species that has no plant stands for itself, with the id 0.
    std::string label(const Species& own) const {
        return !name.empty() ? name : id == 0 ? own.name : own.name + " " + std::to_string(id);
    }

    /// Without the events and cuts of a run kept from Play Mode, which would fix one way through the stages.
    Plant withoutKeptRun() const {
        Plant plant = *this;
        plant.events.clear();
        std::erase_if(plant.cuts, [](const Cut& cut) { return cut.played; });
        return plant;
    }

    static const PropertyTable<Plant>& properties();
    bool operator==(const Plant&) const = default;
};

} // namespace sward
