#pragma once

#include "core/base/index_range.h"
#include "core/lsystem/rewrite/word.h"
#include "core/lsystem/syntax/program.h"
#include "core/lsystem/turtle/surroundings.h"
#include "core/plant/growth/apex.h"
#include "core/plant/growth/posed_skeleton.h"
#include "core/plant/timeline/growth_plan.h"

namespace sward {

/// A range of modules that is cut off, and the nodes that they draw.
struct CutRange {
    IndexRange modules;
    IndexRange nodes;
    double buds = 0;      ///< Mean number of buds that sprout from the stump.
    bool regrows = false; ///< It is a single organ, which starts again as its first form.
    /// Whether the buds' directions come from the module's key. Words of deterministic rules have keys only once a
    /// branch is cut by hand, which must not change the other cuts.
    bool isKeyed = false;
};
/// In word order, without overlaps.
using CutRanges = std::vector<CutRange>;

/// A word to be pruned and its skeleton, which must have its module tables.
struct PruneTarget {
    const lsys::Program& program;
    const lsys::Word& word;
    const Skeleton& skeleton;
    std::vector<bool> apices = findApices(program); ///< Indexed by symbol.

    // A part is a module or, counting on from the word's size, a node that a hand edit has added.

    /// The part at which a cut through `node` starts.
    std::uint32_t partToCut(std::uint32_t node) const;
    std::uint64_t keyOf(std::uint32_t part) const {
        return part < word.size() ? word.keyAt(part) : skeleton.addedKeys[part - word.size()];
    }
    /// Whether the part is a leaf, flower or fruit that can be removed without a growing tip or a shoot.
    bool canPick(std::uint32_t part) const;
    /// `metres` is the length of one skeleton unit. It cuts no added nodes.
    CutRanges findCutRanges(const PruneOp& op, double metres) const;
    /// The parts to cut by key, for an op with a volume on a skeleton with hand edits. `earlier` cuts are gone already.
    std::vector<std::uint32_t> findPartsToTrim(const PruneOp& op, double metres, const CutRanges& earlier) const;
    /// The added nodes that are cut by key, harvested or grazed. Each range is one node, and has no modules.
    CutRanges findAddedCuts(const PruneOp& op, double metres) const;
    /// Finds the side branches whose mean light is below `minLight`. `light` and `foliage` are indexed by node.
    CutRanges findShadedBranches(std::span<const float> light, std::span<const lsys::ShadowCaster> foliage,
                                 double minLight) const;
    /// The modules that replace the cut range. `bud` is a word of at most one module.
    lsys::Splice buildStump(const CutRange& cut, const lsys::Word& bud) const;
};

/// The radius and height of the shape that `op` prunes to.
glm::vec2 pruneShapeSize(const Skeleton& skeleton, const PruneOp& op);

/// Per node: the 1-based index of the cut range that removes it, or 0.
using CutIds = std::vector<std::uint32_t>;

/// Marks the ranges' nodes, and the added nodes that they carry.
void markCuts(const CutRanges& cuts, const Skeleton& skeleton, CutIds& cutIds);

/// Sorts the ranges and removes those nested in others.
CutRanges outermost(CutRanges cuts);

} // namespace sward
