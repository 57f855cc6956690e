#pragma once

#include "core/plant/lod_builder.h"
#include "core/plant/morph/pose_builder.h"
#include "core/plant/shaping/plant_shaper.h"

#include <optional>

namespace sward {

/// Builds the meshes of one plant of one species: word (`DerivationCache`) -> keyframes (`PoseBuilder`) -> mesh
/// (`LodBuilder`). It also measures the scale that `height:` asks for, on which all three stages can depend.
class PlantBuilder {
public:
    /// `height:` is measured under `idealPlan`. The trunk is extended to meet slopes of up to `maxSlope` degrees.
    /// Throws `Error`.
    PlantBuilder(DerivationCache cache, GrowthPlan idealPlan, ExternalAssets assets, std::optional<float> maxSlope = {},
                 CopyOnWrite<HandEdits> edits = {});

    const lsys::Program& program() const { return *cache_.program(); }
    const GrowthPlan& plan() const { return cache_.plan(); }
    const lsys::Budget& budget() const { return cache_.budget(); }
    int ruleSteps() const { return ruleSteps_; }
    std::uint64_t seed() const { return seed_; }
    /// Cannot derive words, which needs the scale that `derivations` sets.
    const DerivationCache& cache() const { return cache_; }
    void setStopToken(const std::stop_token& stop) { cache_.setStopToken(stop); }
    void dropCheckpoints() { cache_.dropCheckpoints(); }
    void keepSkeletons() { cache_.keepSkeletons(); }
    /// Keeps the scale, and the words that both plans share.
    void setPlan(GrowthPlan plan);
    /// Whether hand edits or dense pruning change the skeletons that the words give.
    bool isShaped() const { return !edits_->empty() || !plan().clippings().empty(); }
    /// Fits the hand edits to the plant that grows under `plan`, so that a player's events do not change its past.
    void fitEditsUnder(GrowthPlan plan) { editPlan_ = std::move(plan); }
    /// Uses a species' library, whose cards are baked, in place of building its own.
    void shareOrgans(const OrganLibrary& organs);

    /// The step at which the plant is fully grown: the plan's last, unless `setLastStep` lowered it.
    int lastStep() const { return lastStep_; }
    void setLastStep(int step);

    // Each of these computes what it needs on first use, and throws `Error`.

    DerivationCache& derivations();
    PoseBuilder poses() { return posesWith(shaper()); }
    /// Null unless `isShaped`.
    PlantShaper* shaper();
    LodBuilder lods();
    OrganLibrary& organLibrary();
    /// The scale that `height:` applies to the skeleton.
    double heightFactor();
    /// The skeleton of the module that is baked onto `card`.
    Skeleton buildCardSkeleton(const lsys::OrganDecl& card, lsys::DerivationTrace* trace = nullptr) const;
    /// Reuses the still-valid caches of a builder with the same rules, seed and surroundings. Returns the last step at
    /// which both give the same skeleton, or -1.
    int reuseFrom(const PlantBuilder& previous);

    /// A mesh with one keyframe, at the start of the interval.
    Result<PlantMesh> buildStaticMesh(const Interval& interval, LodOptions options = {});
    Result<PlantMesh> buildMorphMesh(const Interval& interval, LodOptions options = {});

    // Overloads for plain growth, without wilting or cuts in progress.
    Result<PlantMesh> buildStaticMesh(int step, LodOptions options = {}) {
        return buildStaticMesh(growthInterval(plan(), step, {0, 0}), options);
    }
    Result<PlantMesh> buildMorphMesh(int step) { return buildMorphMesh(growthInterval(plan(), step, {0, 1})); }

private:
    lsys::StepParameters cardParameters() const;
    PoseBuilder posesWith(PlantShaper* shaper);
    bool isGrazedAsShaped() const { return !edits_->empty() && plan().firstStepWith(PruneOp::Graze); }
    const SkeletonShaper& grazedShape();
    /// A builder for the same plant growing alone under the ideal plan.
    PlantBuilder idealBuilder() const;
    int lastIdealStep() const {
        return lastStep_ < plan().lastStep ? std::min(lastStep_, idealPlan_.lastStep) : idealPlan_.lastStep;
    }

    DerivationCache cache_;
    OrganLibrary organs_;
    GrowthPlan idealPlan_;
    std::optional<float> maxSlope_;
    CopyOnWrite<HandEdits> edits_;
    std::optional<GrowthPlan> editPlan_;
    bool isIdeal_ = false;
    int ruleSteps_ = 0;
    std::uint64_t seed_ = 0;
    int lastStep_ = -1;
    std::optional<double> height_;
    // Computed on first use:
    std::optional<double> heightFactor_;
    std::optional<PlantShaper> shaper_;
    SkeletonShaper grazedShape_;
    bool isScalePending_ = false;
    bool cardsAreBaked_ = false;
    bool sharesOrgans_ = false;
    LodBuilder::ImpostorCache impostors_;
};

} // namespace sward
