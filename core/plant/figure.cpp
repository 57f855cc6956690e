#include "core/plant/figure.h"

#include "core/base/parallel.h"
#include "core/plant/thickness.h"
#include "core/plant/triangulation.h"

#include <algorithm>

namespace sward {
namespace {

constexpr float cosineOfSharpestBend = 0.42F;
constexpr float cosineOfGentleBend = 0.77F;
/// A child that is wider than this many times its parent is meant to stand out.
constexpr float mostSwelling = 1.5F;

/// Where a stem ends, and others start.
struct Node {
    std::uint32_t leader = 0; ///< The child that carries the tube on; 0 if there is none.
    float radius = 0;
    float folding = 0; ///< The `foldingShare` of the bend into the leader.
    bool carriesStems = false;
};

float cosineOfBend(const Piece& parent, const Piece& child) {
    return glm::dot(headingOf(parent.rotation), headingOf(child.rotation));
}

/// The share of the shorter stem that their slanted ring takes from its inner side. At 1 the tube folds.
float foldingShare(const Piece& parent, const Piece& child, float radius) {
    const float cosine = cosineOfBend(parent, child);
    return radius * std::sqrt(std::max(1 - cosine, 0.0F) / (1 + cosine)) / std::min(parent.length, child.length);
}

/// One ring cannot serve a sharp corner or a sudden change of width: it would flatten or swell the stem before it.
std::vector<Node> findNodes(const std::vector<Piece>& pieces, const std::vector<float>& radii) {
    std::vector<Node> nodes(pieces.size());
    const auto rank = [&](std::uint32_t child) { return std::pair(pieces[child].continuesAxis, radii[child]); };
    for (std::uint32_t child = 1; child < pieces.size(); ++child) {
        const std::uint32_t parent = pieces[child].parent;
        Node& node = nodes[parent];
        node.carriesStems = node.carriesStems || radii[child] > 0;
        if (radii[child] == 0 || radii[child] > mostSwelling * radii[parent])
            continue;
        node.radius = std::max(node.radius, radii[child]);
        if (radii[child] >= 0.25F * radii[parent] &&
            cosineOfBend(pieces[parent], pieces[child]) > cosineOfSharpestBend &&
            foldingShare(pieces[parent], pieces[child], mostSwelling * radii[parent]) < 0.45F &&
            (node.leader == 0 || rank(child) > rank(node.leader)))
            node.leader = child;
    }
    for (std::size_t index = 0; index < nodes.size(); ++index)
        if (Node& node = nodes[index]; node.leader != 0)
            node.folding = foldingShare(pieces[index], pieces[node.leader], std::max(radii[index], node.radius));
    return nodes;
}

/// What the curve adds to the chord's direction at one end.
glm::vec3 veerAt(const Pose& end, glm::vec3 chord) {
    return end.smooth * (headingOf(end.rotation) * glm::length(chord) - chord);
}

void faceCornersOutward(Figure& figure) {
    for (const std::vector<std::uint32_t>& corners : cornersByPolygon(partsOf(figure.skeleton))) {
        Outline outline;
        for (const std::uint32_t corner : corners)
            outline.push_back(figure.spans[corner].tip.position);
        const glm::vec3 area = vectorArea(outline);
        for (const std::uint32_t corner : corners) {
            Span& span = figure.spans[corner];
            // `aim` points +Y, and a corner's normal is its +Z.
            const glm::quat yToZ = glm::angleAxis(glm::half_pi<float>(), axisX);
            span.tip.rotation =
                aim(span.tip.rotation * yToZ, normalisedOr(area, span.tip.rotation * axisZ)) * glm::conjugate(yToZ);
            span.base = span.tip;
        }
    }
}

} // namespace

Pose blendPoses(const Pose& from, const Pose& to, float share) {
    return {glm::mix(from.position, to.position, share), glm::mix(from.size, to.size, share),
            blendRotations(from.rotation, to.rotation, share), glm::mix(from.colour, to.colour, share)};
}

// A cubic Hermite curve.
Pose Span::at(float along) const {
    if (along <= 0 || along >= 1)
        return along <= 0 ? base : tip;
    Pose pose = blendPoses(base, tip, along);
    const glm::vec3 chord = tip.position - base.position;
    if (base.smooth + tip.smooth == 0) {
        // Slanted end rings flatten a straight tube, and a ring between them must not swell it again.
        const auto slant = [&](const Pose& ring) { return glm::dot(headingOf(ring.rotation), chord); };
        if (slant(pose) > 0)
            pose.size *= std::sqrt(std::clamp(glm::mix(slant(base), slant(tip), along) / slant(pose), 0.5F, 1.0F));
        return pose;
    }

    const glm::vec3 first = veerAt(base, chord);
    const glm::vec3 last = veerAt(tip, chord);
    const float rest = 1 - along;
    pose.position += along * rest * (rest * first - along * last);
    const glm::vec3 tangent = chord + rest * (1 - 3 * along) * first + along * (3 * along - 2) * last;
    pose.rotation = aim(pose.rotation, normalisedOr(tangent, headingOf(pose.rotation)));
    pose.smooth = 1;
    return pose;
}

float Span::bulge() const {
    const glm::vec3 chord = tip.position - base.position;
    return (glm::length(veerAt(base, chord)) + glm::length(veerAt(tip, chord))) / 7;
}

Figure flesh(Skeleton skeleton, const std::optional<lsys::Pipe>& pipe, bool curved) {
    const std::vector<Piece>& pieces = skeleton.pieces;
    const std::vector<float> radii = radiiOf(skeleton, pipe);
    std::vector<Node> nodes = findNodes(pieces, radii);
    // A stump ends bluntly.
    for (const auto& [piece, length] : skeleton.lostWood)
        nodes[piece].carriesStems = true;

    Spans spans(pieces.size());
    parallelDownTree(pieces, [&](std::size_t index) {
        const Piece& piece = pieces[index];
        const float size = piece.kind == PieceKind::Organ ? piece.width : radii[index];
        Span span{{skeleton.baseOf(piece), size, piece.rotation, piece.colour},
                  {piece.tip, size, piece.rotation, piece.colour}};

        // Each ring is turned from the one before by the least angle, so the turtle's rolls do not wring the tube.
        if (nodes[piece.parent].leader == index) {
            span.base = spans[piece.parent].tip;
            span.tip.rotation = aim(span.base.rotation, headingOf(piece.rotation));
        } else if (radii[index] > 0 && radii[index] <= mostSwelling * radii[piece.parent]) {
            // A branch swells into a collar, as far as its parent hides it.
            span.base.size = std::min(1.3F * size, 0.97F * spans[piece.parent].tip.size);
        }

        if (const Node& node = nodes[index]; node.leader != 0) {
            const Piece& next = pieces[node.leader];
            span.tip.size = node.radius;
            span.tip.rotation =
                aim(span.base.rotation, glm::normalize(headingOf(piece.rotation) + headingOf(next.rotation)));
            // A curve has rings close together, which a slanted one at either far end must not cross.
            const float below = nodes[piece.parent].leader == index ? nodes[piece.parent].folding : 0;
            span.tip.smooth = static_cast<float>(curved && cosineOfBend(piece, next) > cosineOfGentleBend &&
                                                 std::max({below, node.folding, nodes[node.leader].folding}) < 0.09F);
        } else if (pipe && piece.kind == PieceKind::Stem && !node.carriesStems) {
            span.tip.size *= 0.35F;
        }
        spans[index] = span;
    });

    Figure figure{std::move(skeleton), std::move(spans)};
    if (figure.skeleton.polygons > 0)
        faceCornersOutward(figure);
    return figure;
}

std::vector<std::vector<std::uint32_t>> cornersByPolygon(std::span<const Part> parts) {
    std::vector<std::vector<std::uint32_t>> polygons;
    for (std::uint32_t index = 0; index < parts.size(); ++index) {
        if (parts[index].kind != PieceKind::Corner)
            continue;
        polygons.resize(std::max<std::size_t>(polygons.size(), parts[index].shape + 1));
        polygons[parts[index].shape].push_back(index);
    }
    return polygons;
}

std::vector<Part> partsOf(const Skeleton& skeleton) {
    std::vector<Part> parts(skeleton.pieces.size());
    std::ranges::transform(skeleton.pieces, parts.begin(), Part::of);
    return parts;
}

} // namespace sward
