#pragma once

#include "core/base/flat_array.h"
#include "core/lsystem/rewrite/environment.h"
#include "core/lsystem/turtle/skeleton.h"

#include <span>

namespace sward {

/// Transform and colour of a stem ring, an organ or a polygon corner. Vertices are stored relative to a joint.
struct JointPose {
    glm::vec3 position{0};
    float size = 0; ///< A ring's radius, or an organ's length.
    glm::quat rotation = identityRotation;
    glm::vec3 colour{0};
    float smooth = 0; ///< 1: the tube curves through this ring. 0: it runs straight up to it.

    bool operator==(const JointPose&) const = default;
};

JointPose blendPoses(const JointPose& from, const JointPose& to, float fraction);

/// The joint poses at both ends of a node. They are equal for an organ or a polygon corner.
struct NodePose {
    JointPose base;
    JointPose tip;

    /// The pose at fraction `along` of the node: exactly `base` at 0 and `tip` at 1.
    JointPose at(float along) const;

    float length() const { return glm::distance(base.position, tip.position); }
    /// Approximate distance of the curve's midpoint from the chord.
    float bulge() const;
};

/// The poses of all nodes of a plant at one instant, indexed by node.
using Keyframe = FlatArray<NodePose>;

/// The pose-independent data of a skeleton node that the mesher needs.
struct NodeInfo {
    std::uint32_t parent = 0;
    NodeKind kind = NodeKind::Move;
    std::uint8_t randomValue = 0;
    std::uint16_t material = 0;
    std::uint32_t shapeIndex = 0;
    std::uint16_t startMaterial = material; ///< Material at the start of a transition.
    bool followsGround = false;

    bool hasProfile() const { return kind == NodeKind::Stem && shapeIndex > 0; }
    bool isTube(const lsys::Program& program) const {
        return kind == NodeKind::Stem && !program.stemsAreMeshes(material);
    }

    static NodeInfo of(const Node& node) {
        return {.parent = node.parent,
                .kind = node.kind,
                .randomValue = node.randomValue,
                .material = node.material,
                .shapeIndex = node.shapeIndex,
                .followsGround = node.followsGround};
    }
};

/// A skeleton at an integer age, with a pose for each node.
struct PosedSkeleton {
    Skeleton skeleton;
    Keyframe poses{NodePose()};
};

/// Computes radii and ring poses. Consecutive stems of an axis share a ring, forming one tapering tube. With `curved`,
/// tubes are smoothed through gentle bends; sharp bends stay sharp.
PosedSkeleton poseSkeleton(Skeleton skeleton, const std::optional<lsys::PipeModel>& pipe = {}, bool curved = true);

/// For each polygon, the indices in `nodes` of its corners, in order.
std::vector<std::vector<std::uint32_t>> cornersByPolygon(std::span<const NodeInfo> nodes);

std::vector<NodeInfo> nodeInfosOf(const Skeleton& skeleton);

Bounds boundsOfTips(const Keyframe& keyframe);

/// Distance from the root to the farthest tip.
float plantSizeOf(const Keyframe& keyframe);

/// Per node: the first stem that coincides with it (usually itself), or `noNode` if it is not a visible stem.
std::vector<std::uint32_t> findDuplicateStems(const Skeleton& skeleton);

/// The skeleton's own value of `Skeleton::pipeReference`.
glm::vec2 measurePipeReference(const Skeleton& skeleton, std::span<const float> loads);

/// Per node: the length of wood that it supports, itself included.
std::vector<float> computeLoads(const Skeleton& skeleton);

/// Per node: the stem's base radius. Among coincident stems, the first gets the largest radius and the others 0.
std::vector<float> computeRadii(const Skeleton& skeleton, const std::optional<lsys::PipeModel>& pipe);

} // namespace sward
