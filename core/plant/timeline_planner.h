#pragma once

#include "core/assets/external_assets.h"
#include "core/lsystem/rewrite/environment.h"
#include "core/plant/timeline/growth_timeline.h"
#include "core/plant/timeline/hand_edits.h"

namespace sward {

/// A species' compiled rules, stages and assets.
struct CompiledSpecies {
    std::shared_ptr<const lsys::Program> program;
    StageGraph stages;
    ExternalAssets assets;
    /// The stages under which `height:` is measured, if not `stages`.
    std::optional<StageGraph> referenceStages;
    int id = 0;                   ///< By which a morph stage names it.
    CopyOnWrite<HandEdits> edits; ///< Of the one plant that grows from it.
};

/// Lays out the timeline of one plant for any events, without deriving a word.
class TimelinePlanner {
public:
    /// `species[0]` is the plant's own, and the rest are the targets of its morph stages. The params that `events` set
    /// at time 0 join `stepParameters`, so they also decide `steps:` and `height:`. Throws `Error`.
    TimelinePlanner(std::vector<CompiledSpecies> species, lsys::StepParameters stepParameters,
                    const PlantEvents& events);

    const std::vector<CompiledSpecies>& species() const { return species_; }
    /// They have no deadline.
    const lsys::StepParameters& stepParameters() const { return stepParameters_; }
    /// Of the plant's own species: `steps:`, and the globals before any stage sets them.
    int ruleSteps() const { return ruleSteps_; }
    const std::vector<double>& globals() const { return globals_; }
    /// The plan with full water and light and no events, under which `height:` is measured.
    const GrowthPlan& idealPlanOf(std::size_t species) const { return idealPlans_[species]; }

    /// The `water` and `light` that were given as values, e.g. on the command line.
    Site supply() const;
    /// Throws `Error`.
    GrowthTimeline plan(const PlantEvents& events, Site supply) const;
    /// The timeline on which the hand edits were made: it has the Prune tool's cuts, and nothing that a player did.
    GrowthTimeline planUnplayed() const { return plan({.cuts = unplayedCuts_}, {}); }
    /// For each plan of a timeline with that schedule, an index into `species`.
    std::vector<std::size_t> speciesAlong(const StageSchedule& schedule) const;

private:
    std::size_t targetOf(const Stage& morph) const;

    std::vector<CompiledSpecies> species_;
    lsys::StepParameters stepParameters_;
    int ruleSteps_ = 0;
    std::vector<double> globals_;
    std::vector<GrowthPlan> idealPlans_;
    std::vector<Cut> unplayedCuts_;
};

} // namespace sward
