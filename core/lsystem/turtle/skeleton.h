#pragma once

#include "core/base/geometry.h"

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <vector>

namespace sward {

enum class NodeKind : std::uint8_t {
    Move, ///< Moves the turtle without drawing.
    Stem,
    Organ,
    PolygonVertex,
};

inline constexpr std::uint32_t noNode = std::numeric_limits<std::uint32_t>::max();

/// The `shapeIndex` of a move that jumps to a point inside its parent, where an added branch starts.
inline constexpr std::uint32_t attachmentShape = 1;

/// One turtle move or drawn element. It starts at its parent's tip.
struct Node {
    std::uint32_t parent = 0;
    NodeKind kind = NodeKind::Move;
    bool continuesAxis = false;   ///< No bracket has opened since its parent.
    std::uint8_t randomValue = 0; ///< Stable during growth; shared by the stems of an axis.
    bool followsGround = false;
    std::uint16_t material = 0;   ///< Index into `Program::palette`.
    std::uint32_t shapeIndex = 0; ///< Index of the organ or polygon; for a stem, 1 + that of its profile, or 0.
    glm::vec3 tip{0};
    glm::quat rotation = identityRotation; ///< +Y is heading, -X is left, +Z is up.
    float length = 0;
    float width = 0;     ///< For an organ, its scale.
    glm::vec3 colour{0}; ///< Linear RGB.

    bool hasProfile() const { return kind == NodeKind::Stem && shapeIndex > 0; }
};

/// The turtle's output: a tree of nodes in word order, so parents precede children. Node 0 is the root.
struct Skeleton {
    std::vector<Node> nodes{Node()};
    std::uint32_t polygonCount = 0;

    /// Pruned wood still counts for `thickness: pipe`, since stems never get thinner.
    std::vector<std::pair<std::uint32_t, float>> prunedWood; ///< Supporting node and length.
    float prunedRadius = 0;                                  ///< Its maximum distance from the root.

    /// Optional module tables, with an entry per module and one for the end of the word.
    std::vector<std::uint32_t> firstNode;  ///< The first node drawn by this or a later module.
    std::vector<std::uint32_t> turtleNode; ///< The node at whose tip the turtle is on reaching the module.

    // Only after hand edits:
    /// Of the last nodes, which no module draws. They ascend, and a node has the same one at every step.
    std::vector<std::uint64_t> addedIds;
    /// Of the same nodes. Cuts and bends name a node by its key, which other edits do not change.
    std::vector<std::uint64_t> addedKeys;
    /// The size and total load that the pipe model scales by: the unedited plant's, so that other limbs keep their
    /// girth.
    std::optional<glm::vec2> pipeReference;
    std::vector<float> girths; ///< Per node: multiplies the pipe model's radius.

    std::uint32_t firstAddedNode() const { return static_cast<std::uint32_t>(nodes.size() - addedKeys.size()); }
    std::uint64_t keyOfAdded(std::uint32_t node) const { return addedKeys[node - firstAddedNode()]; }
    /// `noNode` if no added node has the key.
    std::uint32_t findAdded(std::uint64_t key) const {
        const auto found = std::ranges::find(addedKeys, key);
        return found == addedKeys.end() ? noNode
                                        : firstAddedNode() + static_cast<std::uint32_t>(found - addedKeys.begin());
    }

    /// A zero-length node may have jumped away from its parent.
    glm::vec3 baseOf(const Node& node) const { return node.length == 0 ? node.tip : nodes[node.parent].tip; }
    /// Returns the module that drew `node`. Needs the module tables.
    std::uint32_t moduleOf(std::uint32_t node) const {
        assert(!firstNode.empty());
        return static_cast<std::uint32_t>(std::ranges::upper_bound(firstNode, node) - firstNode.begin() - 1);
    }
    /// For each node, the longest path from its tip to the end of a shoot.
    std::vector<float> computeLengthsToTips() const {
        std::vector<float> lengths(nodes.size());
        for (std::size_t index = nodes.size(); index-- > 1;)
            lengths[nodes[index].parent] = std::max(lengths[nodes[index].parent], lengths[index] + nodes[index].length);
        return lengths;
    }
};

} // namespace sward
