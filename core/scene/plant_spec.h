#pragma once

#include "core/model/project.h"
#include "core/plant/plant_model.h"
#include "core/scene/asset_cache.h"
#include "core/scene/plant_placement.h"

namespace sward {

class CompetitionGroup;

/// Overrides that apply to all plants of a project, e.g. from the command line.
struct GrowthOptions {
    std::optional<std::uint64_t> seed;
    std::map<std::string, double> values;
    lsys::Budget budget;
    bool forceKeys = false; ///< Compute module keys, by which cuts refer to modules.
    int lod = 0;            ///< The `GrowthCache` builds this export LOD in place of the full mesh.
    int maxAge = 0;         ///< Highest age that may be requested, even past the end of a timeline.
    /// Replaces flat ground for plants without a placement.
    std::shared_ptr<const lsys::Surroundings> surroundings;

    bool operator==(const GrowthOptions&) const = default;
};

/// Adds the source file location to an error in a species.
using ErrorLocator = std::function<Diagnostic(Diagnostic, const Species&)>;

inline Diagnostic keepLocation(Diagnostic diagnostic, const Species& /*species*/) {
    return diagnostic;
}

/// The parts of a species that affect growth.
struct SpeciesSource {
    std::string rules;
    std::filesystem::path folder; ///< Base folder of the files that the rules name.
    StageGraph stages;            ///< Without node editor data.
    int id = 0;                   ///< Only for the target of a morph stage.

    std::optional<StageGraph> referenceStages; ///< See `CompiledSpecies`.

    /// Keeps only the active path, unless the plant's `events` may leave it.
    SpeciesSource(const Species& species, const Project& project, std::span<const PlantEvent> events = {});
    bool operator==(const SpeciesSource&) const = default;
};

/// All inputs to one plant's growth, as a value. Equal specs give identical plants.
struct PlantSpec {
    std::vector<SpeciesSource> sources; ///< The plant's own species, then those that it changes into.
    std::int64_t seed = Plant::useRuleSeed;
    double season = Season().time;
    PlantEvents events;
    CopyOnWrite<HandEdits> edits;
    /// Steepest ground that the trunk must meet, in degrees. Nullopt if there is no ground.
    std::optional<float> maxSlope;
    std::optional<PlantPlacement> placement;
    std::shared_ptr<CompetitionGroup> group; ///< Null unless the plant competes for light.
    std::size_t memberIndex = 0;             ///< Index within `group`.

    /// A plant alone on flat ground, with full water and light.
    PlantSpec(const Species& species, const Project& project, std::int64_t ownSeed = Plant::useRuleSeed,
              std::vector<PlantEvent> timed = {});
    /// The same, with the seed, hand edits, cuts and events of `plant`.
    PlantSpec(const Plant& plant, const Project& project);

    /// Whether the specs differ at most in their rules, stages, events and hand edits.
    bool isSamePlantAs(const PlantSpec& other) const;
    bool operator==(const PlantSpec&) const = default;
};

/// Whether to load the files that the rules name. Words and skeletons do not need them.
enum class AssetLoading { Load, Skip };

/// Compiles the rules and creates the plant's model.
/// `stamps` receives the state of the files that were loaded.
Checked<PlantModel> createPlantModel(const PlantSpec& spec, const GrowthOptions& options,
                                     AssetLoading loading = AssetLoading::Load,
                                     std::vector<FileStamp>* stamps = nullptr);
/// Like `createPlantModel`, but throws the first `Error`.
PlantModel createPlantModelOrThrow(const PlantSpec& spec, const GrowthOptions& options,
                                   AssetLoading loading = AssetLoading::Load);

} // namespace sward
