#pragma once

#include "core/plant/growth/derivation_cache.h"
#include "core/plant/morph/step_transition.h"

namespace sward {

class PlantShaper;

/// A stem as a straight line with a width.
struct StemSegment {
    glm::vec3 from;
    glm::vec3 to;
    float width;
    std::uint32_t node = noNode; ///< In the skeleton that the plant has or is growing toward, unless it is lost.
};

/// Turns one plant's words into posed skeletons, and consecutive words into the transitions between them. It is a
/// stateless view of a `DerivationCache` and a `PlantShaper`. All functions throw `Error`.
class PoseBuilder {
public:
    /// Applies the rules' `triangles:` to a step's poses. Two threads may call it at once.
    using Thinner = std::function<void(PosedSkeleton&, double budget)>;

    /// `metresPerUnit` gives the scale for wilting. It is a function because it is expensive and not always needed.
    /// `shaper` may be null.
    PoseBuilder(DerivationCache& derivations, std::function<double()> metresPerUnit, Thinner thin, PlantShaper* shaper)
        : derivations_(derivations), metresPerUnit_(std::move(metresPerUnit)), thin_(std::move(thin)), shaper_(shaper) {
    }

    /// Shows every organ from now on, in any season.
    PoseBuilder& ignoreSeason() {
        followsSeason_ = false;
        return *this;
    }

    /// With the hand edits. It has its module tables if there are any edits or cuts.
    StepSkeleton buildSkeleton(const Checkpoint& derivation, bool withModuleTables = true) const;
    /// Without `curved`, the stems are the turtle's straight lines, none is thinned out, and the season does not show.
    StepState buildStepState(const Checkpoint& derivation, bool withModuleTables, bool curved = true);
    /// The skeleton at the start of `interval`, which must start at an integer age.
    PosedSkeleton buildPosedSkeleton(const Interval& interval, bool withPoses);
    /// The transition from `step` to `step + 1`. Step -1 is the empty plant.
    StepTransition buildTransition(int step, CornerLoss loss = CornerLoss::Tuck, bool curved = true,
                                   Morphing morphing = Morphing::Lineage);

    /// The stems at the start of the interval, without `height:` scaling or wilting.
    std::vector<StemSegment> segments(const Interval& interval);
    std::vector<StemSegment> segments(double age);

private:
    DerivationCache& derivations_;
    std::function<double()> metresPerUnit_;
    Thinner thin_;
    PlantShaper* shaper_;
    bool followsSeason_ = true;
};

} // namespace sward
