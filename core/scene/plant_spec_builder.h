#pragma once

#include "core/scene/grazing.h"
#include "core/scene/variant_table.h"

namespace sward {

/// Groups a project's plants into variants and builds a `PlantSpec` for each. Unchanged shared objects are reused
/// between calls, so that unchanged specs compare equal.
class PlantSpecBuilder {
public:
    using OptionsOf = std::function<GrowthOptions(int species)>;

    /// Grows the variants whose rules read their surroundings, to measure their query radius, and all of them if an
    /// animal grazes, to measure their spread. Throws `Error` only if cancelled.
    VariantTable build(const Project& project, const OptionsOf& optionsOf, const std::stop_token& stop,
                       std::span<const PlantPrototype> scattered = {});
    VariantTable build(const Project& project, const GrowthOptions& options = {}) {
        return build(
            project, [&](int /*species*/) { return options; }, options.budget.stop);
    }

private:
    struct CompiledRules {
        std::string text;
        bool readsSurroundings = false;
    };
    /// Something that takes growing a variant to know.
    template <class Value>
    struct Measured {
        std::optional<std::pair<PlantSpec, GrowthOptions>> inputs;
        std::optional<Value> value; ///< Nullopt if the plant is over the budget, or has never grown.
    };
    template <class Value>
    using Measurements = std::map<VariantKey, Measured<Value>>;

    bool readsSurroundings(const Species& species);
    /// Returns the ids of the species whose rules read their surroundings, or that change into such a species.
    std::set<int> findSpeciesReadingSurroundings(const Project& project);
    const std::shared_ptr<const Colliders>& syncColliders(const Project& project);
    /// Measures the given variants if their inputs changed, and drops all others.
    template <class Value, class Measure>
    static void updateMeasurements(Measurements<Value>& known, const std::set<VariantKey>& variants,
                                   const PlantSpecs& specs, const OptionsOf& optionsOf, const std::stop_token& stop,
                                   const Measure& measure);
    /// Gives each plant that an animal grazes a unique variant with those events.
    void assignGrazing(const Project& project, std::span<VariantKey> variants, PlantSpecs& specs,
                       const OptionsOf& optionsOf, const std::stop_token& stop);
    /// Gives a unique variant and a placement to each unique instance, and to each plant that its surroundings may
    /// affect. `variants` has one key per plant.
    void assignPlacements(const Project& project, std::span<VariantKey> variants, PlantSpecs& specs,
                          const OptionsOf& optionsOf, const std::stop_token& stop);
    void assignCompetitionGroup(const Project& project, std::span<const VariantKey> variants, PlantSpecs& specs,
                                const OptionsOf& optionsOf);
    /// Gives the variants the sites, grazing, placement and competitors of the last plant of `surroundings`.
    void assignSurroundings(const Project& surroundings, std::span<const VariantKey> variants, PlantSpecs& specs,
                            const OptionsOf& optionsOf, const std::stop_token& stop);

    std::map<int, CompiledRules> rules_; ///< By species id.
    Measurements<double> queryRadii_;
    Measurements<PlantSpread> spreads_;
    std::shared_ptr<const Colliders> colliders_;
    std::shared_ptr<CompetitionGroup> group_;
    std::unique_ptr<PlantSpecBuilder> surroundingsBuilder_;
};

/// The project with `plant` last, and without the other plants that cannot affect it.
Project surroundingsOf(const Plant& plant, Project project);

/// Grows the plant alone on flat ground, and returns the maximum distance from its root, in metres, of its ground and
/// obstacle queries. The plant grows identically wherever that radius is flat and free of obstacles.
Result<double> measureQueryRadius(const PlantSpec& spec, GrowthOptions options, const std::stop_token& stop);

} // namespace sward
