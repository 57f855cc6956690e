#include "core/plant/growth/wilting.h"

#include "core/plant/growth/posed_skeleton.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>

namespace sward {
namespace {

/// Total bend of a soft shoot at full wilt.
constexpr float fullDroopRadians = 2.1F;

float unitRandom(std::uint8_t randomValue) {
    return static_cast<float>(randomValue) / 255;
}

/// Rotates toward the ground. `randomValue` picks a direction, since an upright stem has none to fall in.
glm::quat sag(glm::vec3 heading, float radians, std::uint8_t randomValue) {
    const float azimuth = glm::two_pi<float>() * unitRandom(randomValue);
    const glm::vec3 down = glm::normalize(glm::vec3(0.25F * std::cos(azimuth), -1, 0.25F * std::sin(azimuth)));
    const float maxAngle = 0.8F * std::acos(std::clamp(glm::dot(heading, down), -1.0F, 1.0F));
    return glm::angleAxis(std::min(radians, maxAngle), normalisedOr(glm::cross(heading, down), axisX));
}

/// Blends through yellow to dead-leaf brown, keeping the lightness.
glm::vec3 browned(glm::vec3 colour, float wilt, std::uint8_t randomValue) {
    const float onset = 0.15F + 0.95F * unitRandom(randomValue);
    const float lightness = 0.5F * std::sqrt(std::max({colour.r, colour.g, colour.b}));
    colour =
        glm::mix(colour, lightness * glm::vec3(1.25F, 1, 0.16F), glm::smoothstep(onset - 0.15F, onset + 0.1F, wilt));
    return glm::mix(colour, lightness * glm::vec3(0.78F, 0.44F, 0.14F), glm::smoothstep(onset, onset + 0.3F, wilt));
}

/// Per node: the earlier stem that it duplicates in the same direction, or itself. Only the original is drawn, so both
/// must bend together.
std::vector<std::uint32_t> findOriginalStems(const Skeleton& skeleton) {
    std::vector<std::uint32_t> originals = findDuplicateStems(skeleton);
    for (std::uint32_t index = 0; const Node& node : skeleton.nodes) {
        if (originals[index] == noNode ||
            glm::distance(skeleton.nodes[originals[index]].tip, node.tip) > node.length / 2)
            originals[index] = index;
        ++index;
    }
    return originals;
}

} // namespace

void Wilting::apply(PosedSkeleton& posed, float wilt) const {
    const Keyframe upright = posed.poses;
    const std::vector<std::uint32_t> originals = findOriginalStems(posed.skeleton);
    std::vector<float> beyond = posed.skeleton.computeLengthsToTips();
    for (std::size_t index = beyond.size(); index-- > 1;)
        beyond[originals[index]] = std::max(beyond[originals[index]], beyond[index]);
    // The soft length: about half of a herb, but only the twigs of a tree.
    const float soft =
        std::max(std::min(0.45F * beyond[0], static_cast<float>(0.6 / metres) + 0.08F * beyond[0]), 1e-20F);
    const auto bentAt = [&](float fromTip) { return std::pow(std::max(1 - fromTip / soft, 0.0F), 2.0F); };

    std::vector<glm::quat> turns(upright.size(), identityRotation);
    for (std::size_t index = 1; index < upright.size(); ++index) {
        Node& node = posed.skeleton.nodes[index];
        const NodePose& rest = upright[index];
        NodePose& pose = posed.poses[index];
        const glm::vec3 base = posed.poses[node.parent].tip.position +
                               turns[node.parent] * (rest.base.position - upright[node.parent].tip.position);
        const bool isLeaf =
            node.kind == NodeKind::Organ && program->organs[node.shapeIndex].form != lsys::OrganForm::Ball;
        const float limpness = isLeaf ? glm::smoothstep(0.0F, 0.4F, wilt - 0.6F * unitRandom(node.randomValue)) : 0;

        // A soft side shoot also bends at its attachment point.
        const float atBase = bentAt(beyond[index] + node.length);
        const bool startsShoot = node.kind == NodeKind::Stem && !node.continuesAxis;
        // One long piece of wood, such as a stake, could only topple.
        const bool isStiff = node.kind == NodeKind::Stem && node.length > soft &&
                             program->palette[node.material].bark != lsys::Bark::None;
        const float along =
            isStiff ? 0 : (bentAt(beyond[index]) - atBase) * std::min(0.5F * soft / (node.length + 1e-20F), 1.0F);
        const float bend = wilt * fullDroopRadians * (along + (startsShoot ? 0.5F * atBase : 0));
        glm::quat& turn = turns[index] = turns[node.parent];
        turn = glm::normalize(sag(turn * node.rotation * axisY, bend + 1.1F * limpness, node.randomValue) * turn);

        const glm::vec3 chord = rest.tip.position - rest.base.position;
        const double floor = std::min<double>(surroundings->heightAboveGround(rest.tip.position), 0.02F * soft);
        if (const double depth = floor - surroundings->heightAboveGround(base + turn * chord);
            depth > 0 && node.length > 0) {
            const glm::quat frame = turn * node.rotation;
            const glm::vec3 lifted = normalisedOr(turn * chord + axisY * static_cast<float>(depth), frame * axisY);
            turn = alignHeading(frame, lifted) * glm::conjugate(node.rotation);
        }

        if (originals[index] != index)
            turn = turns[originals[index]];

        node.tip = pose.tip.position = base + turn * chord;
        node.rotation = turn * node.rotation;
        pose.tip.rotation = turn * rest.tip.rotation;
        pose.tip.size *= 1 - 0.2F * limpness;
        if (isLeaf || node.kind == NodeKind::PolygonVertex)
            pose.tip.colour = browned(pose.tip.colour, wilt, node.randomValue);
        pose.base.position = base;
        pose.base.rotation = turn * rest.base.rotation;
        if (node.kind == NodeKind::Stem && rest.base == upright[node.parent].tip) {
            // A shared ring bisects the bend.
            JointPose& ring = posed.poses[node.parent].tip;
            ring.rotation = nlerp(turns[node.parent], turn, 0.5F) * rest.base.rotation;
            pose.base = ring;
        } else if (node.kind == NodeKind::Organ || node.kind == NodeKind::PolygonVertex) {
            pose.base = pose.tip;
        }
    }
}

} // namespace sward
