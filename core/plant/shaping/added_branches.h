#pragma once

#include "core/plant/shaping/bends.h"

#include <map>

namespace sward {

/// The mean size and colour of each kind of organ, by `Node::shapeIndex`.
struct OrganMean {
    float size = 0;
    glm::vec3 colour{0};
};
std::map<std::uint32_t, OrganMean> measureOrgans(const Skeleton& skeleton);

/// What the shaping of one step reads from its unedited skeleton.
struct UneditedPlant {
    int step = 0;
    Axes axes;
    std::vector<float> loads;
    float size = 0;
    std::map<std::uint32_t, OrganMean> organs;
};

/// When an added node starts and ends growing, from 0 where its branch can sprout to 1 at the full-grown step.
using GrowthSpan = glm::vec2;

/// Adds full-grown branches to a skeleton, after the nodes of its word.
class BranchBuilder {
public:
    static constexpr std::size_t maxNodes = 400'000;

    /// `removed` marks the nodes that are being cut off, and so bear nothing.
    BranchBuilder(Skeleton skeleton, const UneditedPlant& unedited, CutIds removed);

    const Skeleton& skeleton() const { return skeleton_; }
    const UneditedPlant& unedited() const { return unedited_; }
    bool isFull() const { return spans_.size() >= maxNodes; }
    /// Whether the node is there, and has a size.
    bool isShown(std::uint32_t node) const;
    bool canBear(std::uint32_t node) const { return skeleton_.nodes[node].kind == NodeKind::Stem && isShown(node); }
    /// When its tip is in place.
    float timeOf(std::uint32_t node) const { return node < firstAdded_ ? 0 : spans_[node - firstAdded_].y; }

    /// The next nodes take their keys from `base` and their order. Before the first call, their positions count too, so
    /// that a cut does not pass to another twig when a crown is filled anew.
    void startKeys(std::uint64_t base) { keySource_ = {base, 0}; }
    /// Bends the added node that has the bend's key, and returns whether there is one.
    bool bend(const Bend& bend);

    // Each of these returns the node that it adds.

    /// The start of a branch on a stem. On an added stem, that is its tip.
    std::uint32_t attach(StemPoint point, bool followsHost = true);
    std::uint32_t attachToGround(glm::vec3 position);
    /// A stem that looks like its parent, and whose width follows from what it comes to carry.
    std::uint32_t addStem(std::uint32_t parent, glm::vec3 tip, GrowthSpan span);
    std::uint32_t addCopy(const Node& node, GrowthSpan span);
    void setGirth(std::uint32_t node, float girth) { skeleton_.girths[node] = girth; }
    std::uint32_t addPolygon() { return skeleton_.polygonCount++; }

private:
    friend class AddedBranches;

    Skeleton skeleton_;
    const UneditedPlant& unedited_;
    CutIds removed_;
    std::pair<std::uint64_t, std::uint64_t> keySource_{0, 0}; ///< The base, and the nodes added since.
    std::uint32_t firstAdded_;
    std::uint32_t firstPolygon_;
    std::uint32_t trunk_ = 0; ///< The stem with the most load.
    std::vector<GrowthSpan> spans_;
    std::vector<std::uint32_t> stems_;         ///< Those of `addStem`.
    std::map<std::uint32_t, AxisPoint> hosts_; ///< By attachment node.
};

/// The steps at which the nodes that are gone were cut off, by their keys.
using CutSteps = std::unordered_map<std::uint64_t, int>;

/// Branches that no module draws. They are built once, on the full-grown plant, and grow into that shape.
class AddedBranches {
public:
    /// They sprout at `firstStep` at the earliest.
    AddedBranches(BranchBuilder built, int firstStep);

    int fullGrownStep() const { return fullGrownStep_; }
    /// Lets the branches whose hosts are there at that step sprout before it. Call it for ascending steps, and it
    /// returns whether any are left.
    bool findSprouts(int step, const Axes& axes);

    /// Appends the nodes that there are at a step. `group` is the upper half of their ids.
    void appendTo(Skeleton& skeleton, const UneditedPlant& unedited, const CutSteps& cuts, std::uint64_t group) const;

private:
    struct Branch {
        std::optional<AxisPoint> host; ///< Nullopt on the ground.
        std::optional<int> sproutStep;
    };

    struct AddedNode {
        Node node; ///< `parent` is an index into `nodes_`, or `noNode`. `tip` is relative to it.
        GrowthSpan span;
        float girth;
        std::uint32_t branch;
        std::uint64_t key;
    };

    float progressOf(const Branch& branch, int step) const;

    std::vector<Branch> branches_;
    std::vector<AddedNode> nodes_;
    std::uint32_t polygonCount_;
    int firstStep_;
    int fullGrownStep_;
    float fullGrownSize_;
    std::map<std::uint32_t, OrganMean> fullGrownOrgans_;
};

} // namespace sward
