#include "core/plant/shaping/added_branches.h"

#include "core/base/hash.h"
#include "core/plant/growth/posed_skeleton.h"

namespace sward {
namespace {

/// Widths under the pipe model, for species that set their own.
void setStemWidths(Skeleton& skeleton, std::span<const std::uint32_t> stems, float trunkWidth, float totalLoad) {
    const std::vector<float> loads = computeLoads(skeleton);
    for (const std::uint32_t stem : stems)
        skeleton.nodes[stem].width =
            trunkWidth * std::pow(loads[stem] / std::max(totalLoad, 1e-30F), 0.45F) * skeleton.girths[stem];
    // No stem is thinner than the shoots that it bears.
    for (std::size_t index = skeleton.nodes.size(); !stems.empty() && index-- > stems.front();)
        if (const Node& node = skeleton.nodes[index];
            node.kind == NodeKind::Stem && std::ranges::binary_search(stems, node.parent))
            skeleton.nodes[node.parent].width = std::max(skeleton.nodes[node.parent].width, node.width);
}

} // namespace

std::map<std::uint32_t, OrganMean> measureOrgans(const Skeleton& skeleton) {
    std::map<std::uint32_t, std::pair<glm::dvec4, double>> sums;
    for (const Node& node : skeleton.nodes) {
        if (node.kind == NodeKind::Organ && node.width > 0) {
            auto& [sum, count] = sums.try_emplace(node.shapeIndex, glm::dvec4(0), 0).first->second;
            sum += glm::dvec4(node.colour, node.width);
            ++count;
        }
    }
    std::map<std::uint32_t, OrganMean> means;
    for (const auto& [shape, sum] : sums)
        means[shape] = {static_cast<float>(sum.first.w / sum.second), glm::vec3(sum.first / sum.second)};
    return means;
}

BranchBuilder::BranchBuilder(Skeleton skeleton, const UneditedPlant& unedited, CutIds removed)
    : skeleton_(std::move(skeleton)), unedited_(unedited), removed_(std::move(removed)),
      firstAdded_(static_cast<std::uint32_t>(skeleton_.nodes.size())), firstPolygon_(skeleton_.polygonCount) {
    skeleton_.girths.resize(firstAdded_, 1);
    for (std::uint32_t node = 1; node < firstAdded_; ++node)
        if (skeleton_.nodes[node].kind == NodeKind::Stem && skeleton_.nodes[node].width > 0 &&
            (trunk_ == 0 || unedited.loads[node] > unedited.loads[trunk_]))
            trunk_ = node;
}

bool BranchBuilder::isShown(std::uint32_t node) const {
    const Node& own = skeleton_.nodes[node];
    const bool hasSize =
        own.kind == NodeKind::PolygonVertex || (own.width > 0 && (own.kind != NodeKind::Stem || own.length > 0));
    return hasSize && (node >= removed_.size() || removed_[node] == 0);
}

bool BranchBuilder::bend(const Bend& bend) {
    const std::uint32_t node = skeleton_.findAdded(bend.key);
    if (node != noNode && bend.enabled)
        applyBend(skeleton_,
                  spreadBend(skeleton_, findLimb(skeleton_, {}, node), static_cast<float>(bend.along), bend));
    return node != noNode;
}

std::uint32_t BranchBuilder::addCopy(const Node& node, GrowthSpan span) {
    auto& [base, count] = keySource_;
    const glm::u64vec3 cell(glm::i64vec3(glm::clamp(node.tip / unedited_.size, -1e6F, 1e6F) * 300.0F));
    skeleton_.addedKeys.push_back(combine64(base != 0 ? base : combine64(combine64(cell.x, cell.y), cell.z), count++));
    skeleton_.nodes.push_back(node);
    skeleton_.girths.push_back(1);
    spans_.push_back(span);
    return static_cast<std::uint32_t>(skeleton_.nodes.size() - 1);
}

std::uint32_t BranchBuilder::attach(StemPoint point, bool followsHost) {
    if (point.node >= firstAdded_)
        return point.node;
    const Node& host = skeleton_.nodes[point.node];
    const std::uint32_t added = addCopy({.parent = point.node,
                                         .followsGround = !followsHost,
                                         .material = host.material,
                                         .shapeIndex = attachmentShape,
                                         .tip = point.positionIn(skeleton_),
                                         .rotation = host.rotation,
                                         .colour = host.colour},
                                        {0, 0});
    hosts_[added] = unedited_.axes.pointAt(point);
    return added;
}

std::uint32_t BranchBuilder::attachToGround(glm::vec3 position) {
    const Node& trunk = skeleton_.nodes[trunk_];
    return addCopy({.material = trunk.material, .tip = position, .colour = trunk.colour}, {0, 0});
}

std::uint32_t BranchBuilder::addStem(std::uint32_t parent, glm::vec3 tip, GrowthSpan span) {
    const Node& below = skeleton_.nodes[parent];
    const glm::vec3 stem = tip - below.tip;
    const std::uint32_t added = addCopy(
        {.parent = parent,
         .kind = NodeKind::Stem,
         .continuesAxis = parent + 1 == skeleton_.nodes.size(),
         .randomValue = below.kind == NodeKind::Stem ? below.randomValue : static_cast<std::uint8_t>(97 * parent),
         .material = below.material,
         .tip = tip,
         .rotation = alignHeading(below.rotation, normalisedOr(stem, headingOf(below.rotation))),
         .length = glm::length(stem),
         .width = 1,
         .colour = below.colour},
        span);
    stems_.push_back(added);
    return added;
}

AddedBranches::AddedBranches(BranchBuilder built, int firstStep)
    : polygonCount_(built.skeleton_.polygonCount - built.firstPolygon_), firstStep_(firstStep),
      fullGrownStep_(built.unedited_.step), fullGrownSize_(built.unedited_.size),
      fullGrownOrgans_(built.unedited_.organs) {
    Skeleton& skeleton = built.skeleton_;
    setStemWidths(skeleton, built.stems_,
                  built.trunk_ == 0 ? 0.02F * fullGrownSize_ : skeleton.nodes[built.trunk_].width,
                  built.unedited_.loads[0]);
    const std::uint32_t first = built.firstAdded_;
    for (std::uint32_t index = first; index < skeleton.nodes.size(); ++index) {
        Node node = skeleton.nodes[index];
        node.shapeIndex -= node.kind == NodeKind::PolygonVertex ? built.firstPolygon_ : 0;
        const auto branch =
            node.parent < first ? static_cast<std::uint32_t>(branches_.size()) : nodes_[node.parent - first].branch;
        if (node.parent < first) {
            const auto host = built.hosts_.find(index);
            branches_.push_back({host == built.hosts_.end() ? std::nullopt : std::optional(host->second)});
            node.parent = noNode;
        } else {
            node.tip -= skeleton.nodes[node.parent].tip;
            node.parent -= first;
        }
        nodes_.push_back(
            {node, built.spans_[index - first], skeleton.girths[index], branch, skeleton.keyOfAdded(index)});
    }
}

bool AddedBranches::findSprouts(int step, const Axes& axes) {
    bool isAnyLeft = false;
    for (Branch& branch : branches_) {
        if (!branch.sproutStep && (!branch.host || axes.reaches(*branch.host)))
            branch.sproutStep = step - 1;
        isAnyLeft = isAnyLeft || !branch.sproutStep;
    }
    return isAnyLeft;
}

float AddedBranches::progressOf(const Branch& branch, int step) const {
    const int start = std::min(std::max(branch.sproutStep.value_or(fullGrownStep_), firstStep_), fullGrownStep_ - 1);
    return static_cast<float>(step - start) / static_cast<float>(fullGrownStep_ - start);
}

void AddedBranches::appendTo(Skeleton& skeleton, const UneditedPlant& unedited, const CutSteps& cuts,
                             std::uint64_t group) const {
    const float scale = unedited.step >= fullGrownStep_ ? 1 : std::min(unedited.size / fullGrownSize_, 1.0F);
    skeleton.girths.resize(skeleton.nodes.size(), 1);
    // A node that is yet to grow maps to its parent, so that what it carries moves out with the growing tip.
    std::vector<std::uint32_t> placed(nodes_.size(), noNode);
    // For a node that has been cut off: the stump that bore it, and the step of the cut.
    std::vector<std::pair<std::uint32_t, int>> stumps(cuts.empty() ? 0 : nodes_.size(), {noNode, 0});
    for (std::uint32_t id = 0; id < nodes_.size(); ++id) {
        const auto& [added, span, girth, branchIndex, key] = nodes_[id];
        const Branch& branch = branches_[branchIndex];
        if (!cuts.empty() && added.parent != noNode) {
            const auto cut = cuts.find(key);
            stumps[id] = cut == cuts.end() || placed[added.parent] == noNode
                             ? stumps[added.parent]
                             : std::pair(placed[added.parent], cut->second);
            if (const auto [stump, step] = stumps[id]; stump != noNode) {
                if (added.kind == NodeKind::Stem && progressOf(branch, step) >= span.y)
                    skeleton.prunedWood.emplace_back(stump, added.length * scale);
                continue;
            }
        }
        const float progress = progressOf(branch, unedited.step);
        Node node = added;
        if (added.parent == noNode) {
            const std::optional<StemPoint> host = branch.host ? unedited.axes.locate(*branch.host) : StemPoint();
            // A branch goes with the part of its host that is cut off.
            if (!host || (branch.host && unedited.step > fullGrownStep_ && !unedited.axes.reaches(*branch.host)))
                continue;
            node.parent = host->node;
            node.tip = branch.host ? host->positionIn(skeleton) : added.tip;
        } else {
            node.parent = placed[id] = placed[added.parent];
            const float growth = progress >= span.y   ? 1
                                 : progress <= span.x ? 0
                                                      : (progress - span.x) / (span.y - span.x);
            if (node.parent == noNode || growth == 0)
                continue;
            node.tip = skeleton.nodes[node.parent].tip + added.tip * (growth * scale);
            node.length *= growth * scale;
            node.width *= node.kind == NodeKind::Organ ? growth : scale * std::min(0.2F + progress, 1.0F);
        }
        if (node.kind == NodeKind::Organ) {
            // The copies ripen, turn and fall with the organs of their kind.
            const OrganMean& then = fullGrownOrgans_.at(node.shapeIndex);
            const auto now = unedited.organs.find(node.shapeIndex);
            if (now == unedited.organs.end())
                continue;
            node.width *= now->second.size / then.size;
            node.colour = glm::clamp(node.colour + now->second.colour - then.colour, 0.0F, 1.0F);
        }
        node.shapeIndex += node.kind == NodeKind::PolygonVertex ? skeleton.polygonCount : 0;
        placed[id] = static_cast<std::uint32_t>(skeleton.nodes.size());
        skeleton.nodes.push_back(node);
        skeleton.girths.push_back(girth);
        skeleton.addedIds.push_back(group << 32U | id);
        skeleton.addedKeys.push_back(key);
    }
    skeleton.polygonCount += polygonCount_;
}

} // namespace sward
