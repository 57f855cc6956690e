#include "core/plant/morph/correspondence.h"

#include "core/plant/morph/node_matcher.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace sward {
namespace {

NodeSlice collapsedAt(const NodeSlice& slice) {
    return {slice.node, slice.to, slice.to, Presence::Point};
}

/// Merges two skeletons into one tree, in the order of the old word. A merged node is attached to the later of its old
/// and new parents; the other is an ancestor of that one, with only collapsed nodes between them.
class TreeMerger {
public:
    TreeMerger(const PosedWord& before, const PosedWord& after, const lsys::Program& program,
               const std::vector<bool>& unmatchable)
        : old_(before.posed.skeleton), new_(after.posed.skeleton),
          matcher_(before, after, program, unmatchable), result_{.nodes = {NodeInfo()},
                                                                 .before = {NodeSlice()},
                                                                 .after = {NodeSlice()},
                                                                 .mergedOfOld =
                                                                     std::vector<std::uint32_t>(old_.nodes.size()),
                                                                 .mergedOfNew =
                                                                     std::vector<std::uint32_t>(new_.nodes.size()),
                                                                 .survivingPolygons = new_.polygonCount},
          carriesMatch_(old_.nodes.size()) {
        result_.nodes.reserve(new_.nodes.size());
        result_.before.reserve(new_.nodes.size());
        result_.after.reserve(new_.nodes.size());
    }

    void merge(IndexRange oldModules, IndexRange newModules) {
        group_ = {oldModules,
                  newModules,
                  {old_.firstNode[oldModules.begin], old_.firstNode[oldModules.end]},
                  {new_.firstNode[newModules.begin], new_.firstNode[newModules.end]}};
        if (group_.oldNodes.empty() && group_.newNodes.empty())
            return;
        matcher_.matchGroup(group_);
        base_ = axisTip_ = std::max(result_.mergedOfOld[old_.turtleNode[oldModules.begin]],
                                    result_.mergedOfNew[new_.turtleNode[newModules.begin]]);
        nextOld_ = group_.oldNodes.begin;
        for (std::uint32_t node = group_.newNodes.begin; node < group_.newNodes.end; ++node)
            addNew(node);
        addLost(group_.oldNodes.end, 0);
    }

    Correspondence finish() && {
        mergeAddedNodes();
        for (std::size_t merged = 0; merged < result_.nodes.size(); ++merged) {
            NodeInfo& node = result_.nodes[merged];
            if (node.kind == NodeKind::PolygonVertex && !result_.after[merged].isPresent()) {
                const std::uint32_t match = matcher_.matchOfPolygon(node.shapeIndex);
                node.shapeIndex = match == noNode ? new_.polygonCount + node.shapeIndex : match;
            }
        }
        return std::move(result_);
    }

private:
    /// The nodes of hand edits match by id.
    void mergeAddedNodes() {
        const auto idOf = [](const Skeleton& skeleton, std::uint32_t node) {
            return node < skeleton.nodes.size() ? skeleton.addedIds[node - skeleton.firstAddedNode()]
                                                : std::numeric_limits<std::uint64_t>::max();
        };
        NodeSlice before{old_.firstAddedNode()};
        NodeSlice after{new_.firstAddedNode()};
        while (before.node < old_.nodes.size() || after.node < new_.nodes.size()) {
            const bool isOld = idOf(old_, before.node) <= idOf(new_, after.node);
            const bool isNew = idOf(new_, after.node) <= idOf(old_, before.node);
            const Node& node = isNew ? new_.nodes[after.node] : old_.nodes[before.node];
            const std::uint32_t merged = add(node, (isNew ? result_.mergedOfNew : result_.mergedOfOld)[node.parent],
                                             false, isOld ? &before : nullptr, isNew ? &after : nullptr);
            if (isOld)
                result_.mergedOfOld[before.node++] = merged;
            if (isNew)
                result_.mergedOfNew[after.node++] = merged;
        }
    }

    std::uint32_t oldParentOf(std::uint32_t node) const {
        const std::uint32_t parent = old_.nodes[node].parent;
        return parent < group_.oldNodes.begin ? base_ : result_.mergedOfOld[parent];
    }

    std::uint32_t add(const Node& node, std::uint32_t parent, bool onAxis, const NodeSlice* before,
                      const NodeSlice* after) {
        const auto merged = static_cast<std::uint32_t>(result_.nodes.size());
        if (onAxis)
            parent = std::max(parent, std::exchange(axisTip_, merged));
        result_.nodes.emplace_back(NodeInfo::of(node)).parent = parent;
        if (before)
            result_.nodes.back().startMaterial = old_.nodes[before->node].material;
        result_.before.push_back(before ? *before : collapsedAt(result_.before[parent]));
        result_.after.push_back(after ? *after : collapsedAt(result_.after[parent]));
        return merged;
    }

    void addNew(std::uint32_t index) {
        const Node& node = new_.nodes[index];
        std::uint32_t parent = node.parent < group_.newNodes.begin ? base_ : result_.mergedOfNew[node.parent];
        const NodeSlice* source = matcher_.sourceOf(index);
        if (source && source->node >= nextOld_) {
            for (std::uint32_t below = old_.nodes[source->node].parent; below >= nextOld_;
                 below = old_.nodes[below].parent)
                carriesMatch_[below] = true;
            addLost(source->node, parent);
            parent = std::max(parent, oldParentOf(nextOld_++));
        }
        const NodeSlice self{index};
        result_.mergedOfNew[index] = add(node, parent, matcher_.onNewAxis(index), source, &self);
        if (source)
            result_.mergedOfOld[source->node] = result_.mergedOfNew[index];
    }

    /// Adds the unmatched old nodes before `end`. Ancestors of a matched node must collapse onto its new parent.
    void addLost(std::uint32_t end, std::uint32_t matchParent) {
        for (; nextOld_ < end; ++nextOld_) {
            const bool onAxis = matcher_.onOldAxis(nextOld_);
            const std::uint32_t parent =
                std::max(oldParentOf(nextOld_), carriesMatch_[nextOld_] && !onAxis ? matchParent : 0);
            const NodeSlice self{nextOld_};
            result_.mergedOfOld[nextOld_] = add(old_.nodes[nextOld_], parent, onAxis, &self, nullptr);
        }
    }

    const Skeleton& old_;
    const Skeleton& new_;
    NodeMatcher matcher_;
    Correspondence result_;
    std::vector<bool> carriesMatch_;
    ProductionGroup group_;
    std::uint32_t base_ = 0;
    std::uint32_t axisTip_ = 0;
    std::uint32_t nextOld_ = 0;
};

/// A stem that extends a tube starts at the tube's full width instead of growing from a point.
void keepTubesWide(Correspondence& correspondence, const Keyframe& before, const Keyframe& after,
                   const lsys::Program& program) {

    for (std::size_t merged = 1; merged < correspondence.nodes.size(); ++merged) {
        const std::uint32_t parent = correspondence.nodes[merged].parent;
        const bool isNew = !correspondence.before[merged].isPresent();
        std::vector<NodeSlice>& absent = isNew ? correspondence.before : correspondence.after;
        const std::vector<NodeSlice>& present = isNew ? correspondence.after : correspondence.before;
        const Keyframe& keyframe = isNew ? after : before;
        if (!absent[merged].isPresent() && correspondence.nodes[merged].isTube(program) &&
            correspondence.nodes[parent].isTube(program) && absent[parent].presence != Presence::Point &&
            present[merged].poseIn(keyframe).base == present[parent].poseIn(keyframe).tip)
            absent[merged].presence = Presence::ZeroLength;
    }
}

Correspondence mergeAll(TreeMerger merger, const lsys::ModuleMap& moduleMap) {
    auto absorbed = moduleMap.absorbed.begin();
    for (std::uint32_t begin = 0, end = 1; end < moduleMap.first.size(); begin = end++) {
        for (; absorbed != moduleMap.absorbed.end() && *absorbed <= end; ++absorbed)
            end += *absorbed == end ? 1U : 0U;
        merger.merge({begin, end}, {moduleMap.first[begin], moduleMap.first[end]});
    }
    return std::move(merger).finish();
}

/// Flags the old polygons that survive but lose a corner. Returns whether there were any.
bool markPolygonsLosingCorners(const Correspondence& correspondence, const Skeleton& before, std::vector<bool>& marks) {
    bool found = false;
    for (std::size_t merged = 0; merged < correspondence.nodes.size(); ++merged) {
        const NodeInfo& node = correspondence.nodes[merged];
        if (node.kind == NodeKind::PolygonVertex && node.shapeIndex < correspondence.survivingPolygons &&
            !correspondence.after[merged].isPresent()) {
            marks[before.nodes[correspondence.before[merged].node].shapeIndex] = true;
            found = true;
        }
    }
    return found;
}

bool liesBetween(glm::vec3 point, glm::vec3 from, glm::vec3 to) {
    return glm::distance(from, point) + glm::distance(point, to) <= glm::distance(from, to) * 1.000001F;
}

/// Moves the corners that are absent in `keyframe` onto the polygon's outline, so that they add no area.
void tuckCorners(const std::vector<std::uint32_t>& corners, std::vector<NodeSlice>& slices, const Keyframe& keyframe) {
    std::vector<std::uint32_t> present;
    std::ranges::copy_if(corners, std::back_inserter(present),
                         [&](std::uint32_t corner) { return slices[corner].isPresent(); });
    if (present.empty() && !corners.empty())
        present.push_back(corners.front());
    const auto positionOf = [&](std::uint32_t corner) { return slices[corner].poseIn(keyframe).tip.position; };
    for (const std::uint32_t corner : corners) {
        const auto next = std::ranges::upper_bound(present, corner);
        const std::uint32_t previous = next == present.begin() ? present.back() : *(next - 1);
        if (!slices[corner].isPresent() && !liesBetween(positionOf(corner), positionOf(previous),
                                                        positionOf(next == present.end() ? present.front() : *next)))
            slices[corner] = collapsedAt(slices[previous]);
    }
}

} // namespace

NodePose NodeSlice::poseIn(std::span<const NodePose> keyframe) const {
    NodePose pose{keyframe[node].at(from), keyframe[node].at(to)};
    if (presence == Presence::Point)
        pose.base.size = pose.tip.size = 0;
    return pose;
}

Correspondence matchNodes(const PosedWord& before, const PosedWord& after, const lsys::ModuleMap& moduleMap,
                          const lsys::Program& program, CornerLoss loss) {
    assert(!before.posed.skeleton.firstNode.empty() && !after.posed.skeleton.firstNode.empty());
    std::vector<bool> unmatchable(before.posed.skeleton.polygonCount);
    Correspondence correspondence = mergeAll({before, after, program, unmatchable}, moduleMap);
    while (loss == CornerLoss::Replace && markPolygonsLosingCorners(correspondence, before.posed.skeleton, unmatchable))
        correspondence = mergeAll({before, after, program, unmatchable}, moduleMap);
    keepTubesWide(correspondence, before.posed.poses, after.posed.poses, program);
    for (const std::vector<std::uint32_t>& corners : cornersByPolygon(correspondence.nodes)) {
        tuckCorners(corners, correspondence.before, before.posed.poses);
        tuckCorners(corners, correspondence.after, after.posed.poses);
    }
    return correspondence;
}

} // namespace sward
