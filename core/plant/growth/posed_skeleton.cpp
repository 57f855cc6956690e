#include "core/plant/growth/posed_skeleton.h"

#include "core/base/parallel.h"
#include "core/plant/growth/triangulation.h"

#include <algorithm>

namespace sward {
namespace {

constexpr float cosineOfSharpestBend = 0.42F;
constexpr float cosineOfGentleBend = 0.77F;
/// A child wider than its parent by more than this factor gets a separate tube.
constexpr float maxSwelling = 1.5F;
/// Radius lost per unit of length. Under the pipe model a stem would otherwise narrow abruptly at each fork, and shear
/// its bark.
constexpr float maxTaper = 0.1F;

/// The tip of a stem, where its children start.
struct Junction {
    std::uint32_t leader = 0; ///< The child that continues the tube, or 0 for none.
    float radius = 0;
    float folding = 0; ///< `foldFraction` of the bend into the leader.
    bool carriesStems = false;
};

float cosineOfBend(const Node& parent, const Node& child) {
    return glm::dot(headingOf(parent.rotation), headingOf(child.rotation));
}

/// Fraction of the shorter stem that the mitred ring takes up on the inside of the bend. At 1 the tube self-intersects.
float foldFraction(const Node& parent, const Node& child, float radius) {
    const float cosine = cosineOfBend(parent, child);
    return radius * std::sqrt(std::max(1 - cosine, 0.0F) / (1 + cosine)) / std::min(parent.length, child.length);
}

/// No ring is shared across a sharp bend or a sudden change of width, as it would flatten or swell the parent.
std::vector<Junction> findJunctions(const std::vector<Node>& nodes, const std::vector<float>& radii) {
    struct Stem {
        std::uint32_t node;
        std::uint32_t parent;
        bool canLead;
        bool continuesAxis;
    };
    const auto addStem = [&](std::size_t child, std::vector<Stem>& stems) {
        const std::uint32_t parent = nodes[child].parent;
        if (child > 0 && radii[child] > 0)
            stems.push_back({static_cast<std::uint32_t>(child), parent,
                             radii[child] >= 0.25F * radii[parent] &&
                                 cosineOfBend(nodes[parent], nodes[child]) > cosineOfSharpestBend &&
                                 foldFraction(nodes[parent], nodes[child], maxSwelling * radii[parent]) < 0.45F,
                             nodes[child].continuesAxis});
    };
    std::vector<Junction> junctions(nodes.size());
    for (const auto [child, parent, canLead, continuesAxis] :
         parallelCollect<Stem>(nodes.size(), parallelGrainSize, addStem)) {
        Junction& junction = junctions[parent];
        junction.carriesStems = true;
        if (radii[child] > maxSwelling * radii[parent])
            continue;
        junction.radius = std::max(junction.radius, radii[child]);
        if (canLead &&
            (junction.leader == 0 || std::pair(continuesAxis, radii[child]) >
                                         std::pair(nodes[junction.leader].continuesAxis, radii[junction.leader])))
            junction.leader = child;
    }
    parallelEach(junctions.size(), [&](std::size_t index) {
        if (Junction& junction = junctions[index]; junction.leader != 0)
            junction.folding =
                foldFraction(nodes[index], nodes[junction.leader], std::max(radii[index], junction.radius));
    });
    return junctions;
}

/// The Hermite tangent at one end, minus the chord.
glm::vec3 tangentOffset(const JointPose& end, glm::vec3 chord) {
    return end.smooth * (headingOf(end.rotation) * glm::length(chord) - chord);
}

void faceCornersOutward(PosedSkeleton& posed) {
    for (const std::vector<std::uint32_t>& corners : cornersByPolygon(nodeInfosOf(posed.skeleton))) {
        Outline outline;
        for (const std::uint32_t corner : corners)
            outline.push_back(posed.poses[corner].tip.position);
        const glm::vec3 area = vectorArea(outline);
        for (const std::uint32_t corner : corners) {
            NodePose& pose = posed.poses[corner];
            // `alignHeading` orients +Y, but a corner's normal is its +Z.
            const glm::quat yToZ = glm::angleAxis(glm::half_pi<float>(), axisX);
            pose.tip.rotation = alignHeading(pose.tip.rotation * yToZ, normalisedOr(area, pose.tip.rotation * axisZ)) *
                                glm::conjugate(yToZ);
            pose.base = pose.tip;
        }
    }
}

} // namespace

JointPose blendPoses(const JointPose& from, const JointPose& to, float fraction) {
    return {glm::mix(from.position, to.position, fraction), glm::mix(from.size, to.size, fraction),
            nlerp(from.rotation, to.rotation, fraction), glm::mix(from.colour, to.colour, fraction)};
}

// Evaluates a cubic Hermite curve.
JointPose NodePose::at(float along) const {
    if (along <= 0 || along >= 1)
        return along <= 0 ? base : tip;
    JointPose pose = blendPoses(base, tip, along);
    const glm::vec3 chord = tip.position - base.position;
    if (base.smooth + tip.smooth == 0) {
        // Mitred end rings flatten a straight tube; shrink the rings between them to match.
        const auto slant = [&](const JointPose& ring) { return glm::dot(headingOf(ring.rotation), chord); };
        if (slant(pose) > 0)
            pose.size *= std::sqrt(std::clamp(glm::mix(slant(base), slant(tip), along) / slant(pose), 0.5F, 1.0F));
        return pose;
    }

    const glm::vec3 first = tangentOffset(base, chord);
    const glm::vec3 last = tangentOffset(tip, chord);
    const float rest = 1 - along;
    pose.position += along * rest * (rest * first - along * last);
    const glm::vec3 tangent = chord + rest * (1 - 3 * along) * first + along * (3 * along - 2) * last;
    pose.rotation = alignHeading(pose.rotation, normalisedOr(tangent, headingOf(pose.rotation)));
    pose.smooth = 1;
    return pose;
}

float NodePose::bulge() const {
    const glm::vec3 chord = tip.position - base.position;
    return (glm::length(tangentOffset(base, chord)) + glm::length(tangentOffset(tip, chord))) / 7;
}

PosedSkeleton poseSkeleton(Skeleton skeleton, const std::optional<lsys::PipeModel>& pipe, bool curved) {
    const std::vector<Node>& nodes = skeleton.nodes;
    const std::vector<float> radii = computeRadii(skeleton, pipe);
    std::vector<Junction> junctions = findJunctions(nodes, radii);
    // Stumps do not taper.
    for (const auto& [node, length] : skeleton.prunedWood)
        junctions[node].carriesStems = true;

    Keyframe poses(nodes.size());
    poses[0] = {};
    parallelTopDown(nodes, [&](std::size_t index) {
        const Node& node = nodes[index];
        const float size = node.kind == NodeKind::Organ ? node.width : radii[index];
        NodePose pose{{skeleton.baseOf(node), size, node.rotation, node.colour},
                      {node.tip, size, node.rotation, node.colour}};

        // Parallel transport: each ring is rotated minimally from the last, so turtle rolls do not twist the tube.
        // A profile does roll with the turtle.
        if (junctions[node.parent].leader == index) {
            pose.base = poses[node.parent].tip;
            if (!node.hasProfile())
                pose.tip.rotation = alignHeading(pose.base.rotation, headingOf(node.rotation));
        } else if (radii[index] > 0 && radii[index] <= maxSwelling * radii[node.parent]) {
            // Keep the base inside the parent.
            pose.base.size = std::min(size, 0.97F * poses[node.parent].tip.size);
        }

        if (const Junction& junction = junctions[index]; junction.leader != 0) {
            const Node& next = nodes[junction.leader];
            pose.tip.size = pipe ? std::clamp(pose.base.size - maxTaper * node.length, junction.radius,
                                              maxSwelling * junction.radius)
                                 : junction.radius;
            pose.tip.rotation = alignHeading(node.hasProfile() ? node.rotation : pose.base.rotation,
                                             glm::normalize(headingOf(node.rotation) + headingOf(next.rotation)));
            // Curves have closely spaced rings, which must not intersect a mitred ring at either far end.
            const float below = junctions[node.parent].leader == index ? junctions[node.parent].folding : 0;
            pose.tip.smooth =
                static_cast<float>(curved && cosineOfBend(node, next) > cosineOfGentleBend &&
                                   std::max({below, junction.folding, junctions[junction.leader].folding}) < 0.15F);
        } else if (pipe && node.kind == NodeKind::Stem && !junction.carriesStems) {
            pose.tip.size *= 0.35F;
        }
        poses[index] = pose;
    });

    PosedSkeleton posed{std::move(skeleton), std::move(poses)};
    if (posed.skeleton.polygonCount > 0)
        faceCornersOutward(posed);
    return posed;
}

std::vector<std::vector<std::uint32_t>> cornersByPolygon(std::span<const NodeInfo> nodes) {
    std::vector<std::vector<std::uint32_t>> polygons;
    for (std::uint32_t index = 0; index < nodes.size(); ++index) {
        if (nodes[index].kind != NodeKind::PolygonVertex)
            continue;
        polygons.resize(std::max<std::size_t>(polygons.size(), nodes[index].shapeIndex + 1));
        polygons[nodes[index].shapeIndex].push_back(index);
    }
    return polygons;
}

std::vector<NodeInfo> nodeInfosOf(const Skeleton& skeleton) {
    std::vector<NodeInfo> nodes(skeleton.nodes.size());
    parallelEach(nodes.size(), [&](std::size_t node) { nodes[node] = NodeInfo::of(skeleton.nodes[node]); });
    return nodes;
}

Bounds boundsOfTips(const Keyframe& keyframe) {
    return parallelReduce(
        keyframe.size(), Bounds(), [&](Bounds& bounds, std::size_t node) { bounds.add(keyframe[node].tip.position); },
        [](Bounds& all, const Bounds& part) { all.add(part); });
}

float plantSizeOf(const Keyframe& keyframe) {
    return parallelMax(keyframe.size(), 1e-20F, [&](std::size_t node) {
        return glm::length(keyframe[node].tip.position) + keyframe[node].tip.size;
    });
}

} // namespace sward
