#pragma once

#include "core/plant/plant_builder.h"
#include "core/plant/timeline_planner.h"

namespace sward {

/// One plant over its whole timeline, with a builder for each species it becomes. Positions are timeline positions.
class PlantModel {
public:
    /// The first three are as for `TimelinePlanner`. Throws `Error`.
    PlantModel(std::vector<CompiledSpecies> species, const lsys::StepParameters& stepParameters,
               const PlantEvents& events, const SurroundingsProvider& surroundings, const lsys::Budget& budget,
               std::optional<float> maxSlope = {});
    /// A plant on open ground whose events arrive as it grows. `setTimeline` must follow. `deadline` must outlive it.
    PlantModel(std::shared_ptr<const TimelinePlanner> planner, const lsys::Budget& budget, const Deadline& deadline);

    const std::shared_ptr<const TimelinePlanner>& planner() const { return planner_; }
    /// Changes to another timeline of the same planner, and keeps the words that both share. Throws `Error`.
    void setTimeline(std::shared_ptr<const GrowthTimeline> timeline);

    const GrowthTimeline& timeline() const { return *timeline_; }
    const std::shared_ptr<const GrowthTimeline>& sharedTimeline() const { return timeline_; }
    /// Step count of the first species, ignoring any `water` or `light` given on the command line.
    int plannedSteps() const { return plannedSteps_; }
    PlantBuilder& builder(std::size_t speciesIndex = 0) { return builders_[speciesIndex]; }
    std::span<PlantBuilder> builders() { return builders_; }
    /// The interval frozen at `position`.
    Interval instantAt(double position) const { return timeline_->instantAt(position); }
    /// The word that the plant has at `position` or is growing toward. Null before the axiom.
    Result<DerivationCache::Pointer> derivationAt(double position);

    void setStopToken(const std::stop_token& stop);
    /// Approximate size of the derivation caches.
    std::size_t cachedBytes() const;
    void dropCheckpoints();
    /// Treats the plant as fully grown at `position`.
    void setEndPosition(int position);
    /// A mesh with one keyframe, at any position within an interval.
    Result<PlantMesh> buildStaticMesh(double position, LodOptions options = {});
    Result<PlantMesh> buildMorphMesh(int position, LodOptions options = {});
    /// A static mesh at an integer position, otherwise a morph mesh.
    Result<PlantMesh> buildMeshAt(double position, LodOptions options = {}) {
        return Age(position).isInteger() ? buildStaticMesh(Age(position).step, options)
                                         : buildMorphMesh(Age(position).step, options);
    }
    Result<std::vector<StemSegment>> segments(double position);

    /// Reuses the still-valid caches of a model with the same words, seed and surroundings. Throws `Error`.
    void reuseFrom(const PlantModel& previous);
    /// Call after `reuseFrom`. Returns `mesh`, built by `previous` for the interval at `position`, rescaled if
    /// necessary; or null if it is not valid for this model.
    std::shared_ptr<const PlantMesh> reuseMesh(PlantModel& previous, int position,
                                               const std::shared_ptr<const PlantMesh>& mesh);

private:
    std::shared_ptr<const TimelinePlanner> planner_;
    lsys::StepParameters stepParameters_;
    SurroundingsProvider surroundings_;
    lsys::Budget budget_;
    std::optional<float> maxSlope_;
    bool isPlayed_; ///< In a game, or with a run kept from Play Mode.
    std::shared_ptr<const GrowthTimeline> timeline_;
    std::vector<PlantBuilder> builders_;
    int plannedSteps_ = 0;
    int sharedSteps_ = -1;
};

} // namespace sward
