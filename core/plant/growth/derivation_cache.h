#pragma once

#include "core/lsystem/rewrite/derivation.h"
#include "core/plant/growth/lineage.h"
#include "core/plant/growth/pruning.h"

#include <functional>
#include <map>

namespace sward {

/// Returns a plant's surroundings during a step. `metres` is the length of one skeleton unit.
using SurroundingsProvider = std::function<std::shared_ptr<const lsys::Surroundings>(
    int step, const StepInputs& inputs, double metres, const std::stop_token& stop)>;

/// The word of one step.
struct Checkpoint : lsys::Derivation {
    Lineage lineage; ///< Only if the plan has cuts, or the words are forced to have keys.
    /// The keys of the brackets whose shoots have been cut back by hand, and 0 for the main one.
    std::vector<std::uint64_t> stumps;
    /// With its module tables, once it has been built by a cache that keeps skeletons.
    mutable std::optional<Skeleton> skeleton;

    std::size_t bytes() const { return Derivation::bytes() + lineage.bytes(); }
};

/// Moves a word's nodes to where hand edits put them, and appends those that the edits add.
using SkeletonShaper = std::function<void(const Checkpoint&, Skeleton&)>;

/// A step's skeleton, and what each of the step's prune ops cuts from it.
struct StepSkeleton {
    Skeleton skeleton;
    std::vector<CutRanges> cuts;

    /// Per node: nonzero if one of the ops removes it.
    CutIds markAllCuts() const {
        CutIds cutIds(skeleton.nodes.size());
        for (const CutRanges& ranges : cuts)
            markCuts(ranges, skeleton, cutIds);
        return cutIds;
    }
};

/// Derives one plant's L-system words according to its growth plan, including pruning and shedding. Caches checkpoints,
/// so later requests need not start from the axiom.
class DerivationCache {
public:
    using Pointer = std::shared_ptr<const Checkpoint>;

    /// With no `surroundings`, the plant stands alone on flat ground.
    DerivationCache(std::shared_ptr<const lsys::Program> program, lsys::StepParameters stepParameters, GrowthPlan plan,
                    SurroundingsProvider surroundings, lsys::Budget budget);

    const std::shared_ptr<const lsys::Program>& program() const { return program_; }
    const lsys::StepParameters& stepParameters() const { return stepParameters_; }
    const GrowthPlan& plan() const { return plan_; }
    const lsys::Budget& budget() const { return budget_; }
    bool hasSurroundings() const { return surroundings_ != nullptr; }
    void setStopToken(std::stop_token stop) { budget_.stop = std::move(stop); }
    /// Trades memory for time, where the same few words are posed again and again. The words must not be shared.
    void keepSkeletons() { keepsSkeletons_ = true; }
    /// Whether the words depend on the length of a skeleton unit in metres.
    bool needsScale() const;
    /// Keeps the words that both plans share. The words must be forced to have keys.
    void setPlan(GrowthPlan plan);
    /// Clears the cache.
    void setScale(double metres);
    /// Lets animals find the shoots where they are shown. Set it before deriving past the first grazing.
    void setGrazedShape(SkeletonShaper shaper) { grazedShape_ = std::move(shaper); }
    bool hasGrazedShape() const { return grazedShape_ != nullptr; }
    /// Step of the most recently derived word, or -1 if there is none.
    int latestStep() const { return latest_ ? latest_->generation : -1; }

    /// Approximate size of the program and the cached words.
    std::size_t cachedBytes() const;
    /// Keeps only the axiom and the most recently derived word.
    void dropCheckpoints();
    /// Keeps the axiom, and the words from `step` on.
    void dropCheckpointsBefore(int step);

    /// The last step whose word and skeleton are the same under `other`, or -1.
    int lastCommonStep(const GrowthPlan& other) const;
    /// Shares the checkpoints of `other` up to `lastCommonStep`.
    void reuseFrom(const DerivationCache& other);

    // The following functions throw `Error`.
    Pointer derivation(int step);
    /// Derives the step again to record its module map and trace. The axiom maps from a word of one module.
    Pointer rederive(int step, lsys::ModuleMap* moduleMap, lsys::DerivationTrace* trace);
    lsys::StepParameters stepParametersFor(int step) const;
    /// A word is interpreted with the inputs of the step that produced it.
    lsys::Environment environmentOf(const lsys::Derivation& derivation) const;
    Skeleton buildSkeleton(const Checkpoint& derivation, bool withModuleTables,
                           lsys::DerivationTrace* trace = nullptr) const;
    /// The result includes its module tables.
    Skeleton buildSkeleton(int step, lsys::DerivationTrace* trace = nullptr) {
        return buildSkeleton(*derivation(step), true, trace);
    }
    /// One list per prune op. `skeleton` must have its module tables.
    std::vector<CutRanges> findCutRanges(const Checkpoint& derivation, const Skeleton& skeleton) const;

private:
    bool tracksLineage() const { return stepParameters_.forceKeys || !plan_.pruneOps.empty(); }
    Pointer store(Checkpoint checkpoint);
    Pointer start(lsys::DerivationTrace* trace);
    /// Drops the checkpoints of the steps from `first` to before `end`.
    void eraseCheckpoints(int first, int end);
    /// Throws early if deriving up to `step` is certain to exceed the work limit.
    void checkWorkEstimate(const lsys::Derivation& reached, int step) const;
    Pointer advance(const Checkpoint& before, lsys::ModuleMap* moduleMap, lsys::DerivationTrace* trace);
    /// Sets `queries` to those of the step, if it finds them on the way.
    std::vector<lsys::Splice> computeSplices(const Checkpoint& derivation, std::optional<lsys::TurtleQueries>& queries);

    std::shared_ptr<const lsys::Program> program_;
    lsys::StepParameters stepParameters_;
    GrowthPlan plan_;
    SurroundingsProvider surroundings_;
    SkeletonShaper grazedShape_;
    lsys::Budget budget_;
    bool keepsSkeletons_ = false;

    std::map<int, Pointer> checkpoints_;
    std::size_t checkpointBytes_ = 0;
    Pointer latest_;
    std::map<int, std::vector<lsys::Splice>> splices_; ///< Keyed by the step whose word they cut.
};

} // namespace sward
