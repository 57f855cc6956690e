#pragma once

#include "core/plant/shaping/added_branches.h"
#include "core/plant/shaping/crown_clipping.h"

namespace sward {

/// Applies hand edits and dense pruning to the skeletons of one plant. Of the derivation, only grazing sees them, so an
/// edit cannot change the random draws or the competition of the rest of the plant. Each edit is fitted to the
/// full-grown plant, and the earlier steps grow into that.
class PlantShaper {
public:
    /// `metres` is the length of a skeleton unit.
    PlantShaper(std::shared_ptr<const lsys::Program> program, float metres)
        : program_(std::move(program)), metres_(metres) {}

    // Call these in this order. The words must have keys. Fitting throws `Error`.

    void fitEdits(const CopyOnWrite<HandEdits>& edits, DerivationCache& words, int lastStep);
    /// Takes the plan's dense prune ops up to `lastStep`. Leaves that were fitted up to `lastCommonStep` are kept.
    void setClippings(const GrowthPlan& plan, int lastStep, int lastCommonStep = -1);
    /// Covers the cut surfaces that show at `step` with leaves. This is done on demand, since each costs as much as a
    /// crown, and a loop of stages may have hundreds.
    void fitClippings(DerivationCache& words, int step);

    /// Indices into `HandEdits::bends` of those whose branch the full-grown plant does not have.
    const std::vector<std::size_t>& lostBends() const { return lostBends_; }

    /// One for each enabled limb.
    const std::vector<LimbFit>& limbFits() const { return limbFits_; }

    /// `skeleton` must be that of `word`, with its module tables.
    void shape(const Checkpoint& word, const GrowthPlan& plan, Skeleton& skeleton) const;
    /// Also fits the step's clippings, and adds to its cuts those of the added nodes. Two threads may call it at once,
    /// for consecutive steps whose clippings are fitted.
    void apply(const Checkpoint& word, DerivationCache& words, StepSkeleton& step);

private:
    class Adult;

    /// The length of a skeleton unit in the crown's volume.
    float metresInCrown(const UneditedPlant& unedited) const;
    void applyForces(Skeleton& skeleton, const UneditedPlant& unedited) const;
    void applyCrown(Skeleton& skeleton, const UneditedPlant& unedited) const;
    /// Everything but the added branches and the thinning.
    void reshape(Skeleton& skeleton, const UneditedPlant& unedited) const;
    void appendBranches(Skeleton& skeleton, const UneditedPlant& unedited, const CutSteps& cuts) const;
    /// Adds to `cuts` the added nodes that have not grown back since they were grazed.
    void addRecentBites(const Checkpoint& word, const GrowthPlan& plan, const Skeleton& reshaped,
                        const UneditedPlant& unedited, CutSteps& cuts) const;
    /// Bends the adult, and returns the spaces that the bends which ask for it have left.
    std::vector<CrownStroke> fitBends(Adult& adult);
    void fitCrown(Adult& adult, std::vector<CrownStroke> strokes);
    /// Tries the bends that have found no branch yet on the added ones.
    void bendAddedBranches(BranchBuilder& builder);
    /// Returns the plant as it would be without its hand cuts, if a limb's host is only there.
    std::unique_ptr<Adult> fitLimbs(Adult& adult, DerivationCache& words);
    /// The steps of the dense cuts whose leaves show at `step`: the last one so far, and those about to come.
    std::vector<int> clippingsShownAt(int step) const;
    void keepClippingsAround(int step);

    std::shared_ptr<const lsys::Program> program_;
    float metres_;
    CopyOnWrite<HandEdits> edits_;
    int adultStep_ = 0;
    float adultSize_ = 1;
    std::vector<FittedBend> bends_;
    std::vector<std::size_t> lostBends_;
    std::vector<LimbFit> limbFits_;
    std::optional<CrownVolume> volume_;
    std::optional<CrownWarp> warp_;
    float crownGirth_ = 1; ///< A filled crown has far more twigs, which must not swell the trunk.
    std::vector<AddedBranches> branches_;
    /// For each step with a dense cut, the prune ops that its leaves depend on: all but the cuts of single branches.
    std::map<int, std::vector<PruneOp>> clippings_;
    std::map<int, AddedBranches> fittedClippings_;
};

} // namespace sward
