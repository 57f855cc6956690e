#include "core/plant/shaping/crown_clipping.h"

#include "core/base/hash.h"
#include "core/base/parallel.h"

namespace sward {
namespace {

/// Past these, a stretched plant no longer looks like its species. Clipping and filling do the rest.
constexpr glm::vec2 scaleRange{0.2F, 2.5F};
/// The crown is made this much larger than its volume, so that it is cut back to a full surface.
constexpr float overshoot = 1.04F;

/// Where the stems pass that height, weighted toward the thickest.
glm::vec2 findTrunkAt(const Skeleton& skeleton, std::span<const float> loads, float height) {
    glm::dvec3 sum(0, 0, 1e-300);
    for (std::size_t index = 1; index < skeleton.nodes.size(); ++index) {
        const glm::vec3 base = skeleton.baseOf(skeleton.nodes[index]);
        if (const glm::vec3 tip = skeleton.nodes[index].tip; base.y < height && tip.y >= height)
            sum += glm::dvec3(xz(glm::mix(base, tip, (height - base.y) / (tip.y - base.y))), 1) *
                   std::pow(double{loads[index]}, 2);
    }
    return glm::dvec2(sum) / sum.z;
}

/// Where a node is, on the way from the root through a volume.
enum Place : std::uint8_t { Approaching, Entered, Left };

/// Drops the limbs that start outside the volume and bring little into it, which would hang bare below the crown.
void dropMinorApproaches(const std::vector<Node>& nodes, std::vector<Place>& places) {
    std::vector<std::uint32_t> entered(nodes.size());
    std::vector<std::uint32_t> largestChild(nodes.size());
    for (std::size_t index = nodes.size(); index-- > 1;) {
        entered[nodes[index].parent] += entered[index] += places[index] == Entered ? 1U : 0U;
        largestChild[nodes[index].parent] = std::max(largestChild[nodes[index].parent], entered[index]);
    }
    for (std::size_t index = 1; index < nodes.size(); ++index)
        if (const std::uint32_t parent = nodes[index].parent;
            places[parent] == Left || (places[index] == Approaching && 4 * entered[index] < largestChild[parent]))
            places[index] = Left;
}

} // namespace

Bounds foliageBounds(const Skeleton& skeleton) {
    std::vector<glm::vec3> points;
    for (const bool takesStems : {false, true})
        if (points.empty())
            for (const Node& node : skeleton.nodes)
                if (takesStems || node.kind == NodeKind::Organ || node.kind == NodeKind::PolygonVertex)
                    points.push_back(node.tip);
    Bounds bounds;
    const auto outliers = std::ssize(points) / 50;
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::sort(points, {}, [axis](glm::vec3 point) { return point[axis]; });
        bounds.min[axis] = points.begin()[outliers][axis];
        bounds.max[axis] = points.rbegin()[outliers][axis];
    }
    return bounds;
}

CrownWarp::CrownWarp(const Skeleton& skeleton, std::span<const float> loads, const Bounds& to, float metres) {
    Bounds from = foliageBounds(skeleton);
    from = {from.min * metres, from.max * metres};
    const glm::vec2 tops = glm::max(glm::vec2(from.max.y, to.max.y), 1e-6F);
    bases_.x = std::clamp(from.min.y, 0.15F * tops.x, 0.9F * tops.x);
    bases_.y = std::clamp(to.min.y, 0.12F * tops.y, 0.9F * tops.y);
    heightScale_ = std::min(overshoot * (tops.y - bases_.y) / (tops.x - bases_.x), scaleRange.y);

    // A trunk that gets longer keeps its angle, as far as it then still meets the middle part of the volume.
    fromPivot_ = findTrunkAt(skeleton, loads, bases_.x / metres) * metres;
    const glm::vec2 slack = 0.3F * xz(to.max - to.min);
    toPivot_ = glm::clamp(fromPivot_ * (bases_.y / bases_.x), xz(to.centre()) - slack, xz(to.centre()) + slack);
    const auto scaleOf = [](glm::vec2 after, glm::vec2 before) {
        return glm::clamp(overshoot * after / glm::max(before, 1e-9F), scaleRange.x, scaleRange.y);
    };
    scales_ = {scaleOf(toPivot_ - xz(to.min), fromPivot_ - xz(from.min)),
               scaleOf(xz(to.max) - toPivot_, xz(from.max) - fromPivot_)};
}

void CrownWarp::apply(Skeleton& skeleton, float metres) const {
    for (Node& node : std::span(skeleton.nodes).subspan(1)) {
        const glm::vec3 at = node.tip * metres;
        // Roots stay where they are.
        const float height = node.followsGround ? 0 : std::max(at.y / bases_.x, 0.0F);
        const glm::vec2 offset = xz(at) - fromPivot_ * std::min(height, 1.0F);
        const glm::vec2 scale = glm::mix(scales_[0], scales_[1], glm::greaterThan(offset, glm::vec2(0)));
        const glm::vec2 moved = toPivot_ * std::min(height, 1.0F) +
                                offset * glm::mix(glm::vec2(1), scale, glm::smoothstep(0.0F, 1.5F, height));
        glm::vec3 to(moved.x, 0, moved.y);
        to.y = at.y <= 0 || node.followsGround ? at.y
               : at.y < bases_.x               ? at.y * bases_.y / bases_.x
                                               : bases_.y + (at.y - bases_.x) * heightScale_;
        node.tip = to / metres;
        if (const glm::vec3 stem = node.tip - skeleton.nodes[node.parent].tip; node.length > 0) {
            node.rotation = alignHeading(node.rotation, normalisedOr(stem, headingOf(node.rotation)));
            node.length = glm::length(stem);
        }
    }
}

void clipToVolume(Skeleton& skeleton, const CrownVolume& volume, float metres, float margin) {
    std::vector<Node>& nodes = skeleton.nodes;
    const bool isClipped = volume.crown() && volume.crown()->clipped;
    std::vector<float> distances(nodes.size());
    parallelRanges(nodes.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            const Node& node = nodes[index];
            distances[index] = volume.distanceToAllowed(node.tip * metres) - margin;
            // The end of a leaf may stand out a little, unless the crown is clipped.
            const glm::vec3 outer = node.tip + headingOf(node.rotation) * (isClipped ? 1 : 0.75F) * node.width;
            if (node.kind == NodeKind::Organ)
                distances[index] = std::max(distances[index], volume.distanceToAllowed(outer * metres) - margin);
        }
    });

    // A stem ends where it first leaves a shape. It may pass through a space that a brush has removed from a free
    // crown.
    const bool standsOnGround = distances[0] <= 0.03F * volume.shapeBounds().radius();
    std::vector<Place> places(nodes.size(), standsOnGround ? Entered : Approaching);
    for (std::size_t index = 1; index < nodes.size(); ++index) {
        const Place below = places[nodes[index].parent];
        const bool leaves = below == Entered && distances[index] > 0 && nodes[index].kind == NodeKind::Stem;
        places[index] = below == Left || (leaves && volume.crown()) ? Left : distances[index] <= 0 ? Entered : below;
    }
    if (volume.crown())
        dropMinorApproaches(nodes, places);
    const bool keepsRoots = !volume.crown() || !volume.crown()->isHedge();
    std::vector<bool> isKept(nodes.size());
    for (std::size_t index = nodes.size(); index-- > 1;)
        if (isKept[index] || (places[index] == Entered && distances[index] <= 0) ||
            (keepsRoots && nodes[index].followsGround))
            isKept[index] = isKept[nodes[index].parent] = true;
    isKept[0] = true;

    for (std::size_t index = 1; index < nodes.size(); ++index) {
        Node& node = nodes[index];
        // A polygon stays whole.
        if (node.kind == NodeKind::Move || node.kind == NodeKind::PolygonVertex)
            isKept[index] = isKept[node.parent];
        if (isKept[index])
            continue;
        const float below = distances[node.parent];
        const bool isShortened =
            node.kind == NodeKind::Stem && isKept[node.parent] && below < 0 && distances[index] > 0;
        const float remaining = isShortened ? 0.9F * below / (below - distances[index]) : 0;
        node.tip = glm::mix(nodes[node.parent].tip, node.tip, remaining);
        node.length *= remaining;
        node.width *= isShortened ? 1 : 0;
    }
}

void thinLeaves(Skeleton& skeleton, const CrownStroke& stroke, std::uint32_t salt, float metres) {
    const StrokeVolume volume(stroke);
    for (Node& node : skeleton.nodes)
        if (node.kind == NodeKind::Organ && sample32(node.randomValue, salt) < stroke.amount &&
            volume.distanceTo(node.tip * metres, 1e-3F) <= 0)
            node.width = 0;
}

} // namespace sward
