#pragma once

#include "core/plant/timeline/site.h"
#include "core/plant/timeline/stage.h"
#include "core/plant/timeline/volume.h"

#include <algorithm>
#include <cmath>

namespace sward {

/// The rule table, param values and site that apply during one derivation step.
struct StepInputs {
    std::string table;
    std::map<std::string, double> values;
    Site site;
    std::size_t location = 0;    ///< Number of transplants so far.
    std::vector<Volume> volumes; ///< Obstacles and neighbours that events have added.

    bool operator==(const StepInputs&) const = default;
};

/// A pruning operation: cut one branch, trim to a shape, graze or harvest. Lengths are in metres from the plant's root.
struct PruneOp {
    enum Kind { Branch, ToShape, Graze, Harvest, InsideVolume, OutsideVolume };

    Kind kind = Branch;
    double buds = 0;
    std::uint64_t key = 0; ///< Module key of the branch to cut.
    // `shape`, `keep`, `dense`, `reach` and `bite` have the same meaning as in `Stage`.
    PruneShape shape = PruneShape::Top;
    double keep = 1;
    bool dense = false;
    double reach = 0;
    double bite = 0;
    std::vector<glm::vec2> path; ///< The animal's path. If empty, the whole plant is in range.
    double radius = 0;
    std::vector<std::string> organs; ///< To harvest.
    bool regrows = false;
    Volume volume;

    bool operator==(const PruneOp&) const = default;
};

/// The inputs and prune ops for each derivation step of one species. It has no times, so equal plans give equal words.
struct GrowthPlan {
    std::map<int, StepInputs> inputs;             ///< Keyed by step; each applies until the next entry.
    std::map<int, std::vector<PruneOp>> pruneOps; ///< Keyed by the step whose word they cut.
    int lastStep = 0;

    /// The inputs for deriving `step + 1` from `step`.
    const StepInputs& inputsAt(int step) const {
        static const StepInputs none;
        const auto later = inputs.upper_bound(std::max(step, 0));
        return later == inputs.begin() ? none : std::prev(later)->second;
    }

    std::span<const PruneOp> pruneOpsAt(int step) const {
        return pruneOps.contains(step) ? std::span(pruneOps.at(step)) : std::span<const PruneOp>();
    }

    std::optional<int> firstStepWith(PruneOp::Kind kind) const {
        for (const auto& [step, ops] : pruneOps)
            if (std::ranges::count(ops, kind, &PruneOp::kind) > 0)
                return step;
        return std::nullopt;
    }

    GrowthPlan without(PruneOp::Kind kind) const {
        GrowthPlan plan = *this;
        for (auto& [step, ops] : plan.pruneOps)
            std::erase_if(ops, [kind](const PruneOp& op) { return op.kind == kind; });
        return plan;
    }

    /// The dense prune ops, with their steps.
    std::vector<std::pair<int, PruneOp>> clippings() const {
        std::vector<std::pair<int, PruneOp>> found;
        for (const auto& [step, ops] : pruneOps)
            for (const PruneOp& op : ops)
                if (op.dense)
                    found.emplace_back(step, op);
        return found;
    }

    bool operator==(const GrowthPlan&) const = default;
};

/// The part of a plant's timeline that one morph mesh covers: a step, or part of one if wilting or cuts subdivide it.
/// Each vec2 is a value at the start and at the end.
struct Interval {
    int step = -1; ///< The interval lies between `step` and `step + 1`.
    glm::vec2 progress{0, 1};
    glm::vec2 wilt{0};
    /// Per prune op of `step + 1`: how far the cut branches have shrunk, from 0 to 1.
    std::vector<glm::vec2> cutProgress;
    Morphing morphing = Morphing::Lineage;
    std::size_t speciesIndex = 0; ///< Number of species changes so far.
    bool changesSpecies = false;  ///< Morphs from the end of the previous interval into a new species.

    /// Returns a copy with every value held constant at `fraction` of the interval.
    Interval frozenAt(float fraction) const {
        Interval frozen = *this;
        const auto freeze = [fraction](glm::vec2& pair) {
            pair = glm::vec2(pair.x == pair.y ? pair.x : glm::mix(pair.x, pair.y, fraction));
        };
        freeze(frozen.progress);
        freeze(frozen.wilt);
        std::ranges::for_each(frozen.cutProgress, freeze);
        frozen.changesSpecies = false;
        return frozen;
    }

    bool startsAtIntegerAge() const { return progress.x == 0 || progress.x == 1; }

    bool operator==(const Interval&) const = default;
};

/// An age or timeline position, split into its integer part and the progress toward the next integer.
struct Age {
    int step;
    float progress;

    explicit Age(double age) : step(static_cast<int>(std::floor(age))), progress(static_cast<float>(age - step)) {}
    bool isInteger() const { return progress == 0; }
};

/// An interval of plain growth from `step`: no wilting, and none of the plan's cuts in progress.
inline Interval growthInterval(const GrowthPlan& plan, int step, glm::vec2 progress) {
    return {
        .step = step, .progress = progress, .cutProgress = std::vector(plan.pruneOpsAt(step + 1).size(), glm::vec2(0))};
}

} // namespace sward
