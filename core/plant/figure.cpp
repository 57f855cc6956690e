#include "core/plant/figure.h"

#include "core/plant/triangulation.h"

#include <algorithm>

namespace sward {
namespace {

/// One ring cannot serve a sharp corner or a sudden change of width: it would flatten or swell the stem before it.
bool sharesRing(const Piece& parent, const Piece& child) {
    constexpr float cosineOfSharpestBend = 0.42F;
    return parent.kind == PieceKind::Stem && child.kind == PieceKind::Stem && child.continuesAxis &&
           child.width <= 1.5F * parent.width && child.width >= 0.25F * parent.width &&
           glm::dot(parent.rotation * axisY, child.rotation * axisY) > cosineOfSharpestBend;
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

Pose Span::at(float along) const {
    if (along <= 0 || along >= 1)
        return along <= 0 ? base : tip;
    return {glm::mix(base.position, tip.position, along), glm::mix(base.size, tip.size, along),
            blendRotations(base.rotation, tip.rotation, along), glm::mix(base.colour, tip.colour, along)};
}

Figure flesh(Skeleton skeleton) {
    const std::vector<Piece>& pieces = skeleton.pieces;
    Spans spans;
    spans.reserve(pieces.size());
    for (const Piece& piece : pieces) {
        const float size = piece.kind == PieceKind::Stem    ? piece.width / 2
                           : piece.kind == PieceKind::Organ ? piece.width
                                                            : 0;
        Span span{{skeleton.baseOf(piece), size, piece.rotation, piece.colour},
                  {piece.tip, size, piece.rotation, piece.colour}};
        if (const Piece& parent = pieces[piece.parent]; sharesRing(parent, piece)) {
            // Each ring is turned from the one before by the least angle, so the turtle's rolls do not wring the tube.
            Span& below = spans[piece.parent];
            below.tip.rotation =
                aim(below.base.rotation, glm::normalize(parent.rotation * axisY + piece.rotation * axisY));
            below.tip.size = size;
            span.base = below.tip;
            span.tip.rotation = aim(span.base.rotation, piece.rotation * axisY);
        }
        spans.push_back(span);
    }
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
