#pragma once

#include "core/lsystem/environment.h"
#include "core/lsystem/skeleton.h"

#include <span>

namespace sward {

/// Where a ring of a stem, an organ or a polygon's corner is. Vertices are given relative to one.
struct Pose {
    glm::vec3 position{0};
    float size = 0; ///< A ring's radius, or an organ's length.
    glm::quat rotation = noRotation;
    glm::vec3 colour{0};
    float smooth = 0; ///< At 1 the tube curves through this ring; at 0 it runs straight up to it.

    bool operator==(const Pose&) const = default;
};

Pose blendPoses(const Pose& from, const Pose& to, float share);

/// The two ends of a piece. For an organ or a corner they are the same.
struct Span {
    Pose base;
    Pose tip;

    /// The pose `along` the way from base to tip. It is exactly the base at 0 and the tip at 1.
    Pose at(float along) const;

    float length() const { return glm::distance(base.position, tip.position); }
    /// About how far its middle lies from the straight line.
    float bulge() const;
};

/// The poses of all the pieces of a plant at one moment.
using Spans = std::vector<Span>;

/// What the mesher must know of a piece, apart from its poses.
struct Part {
    std::uint32_t parent = 0;
    PieceKind kind = PieceKind::Move;
    std::uint8_t lot = 0;
    std::uint16_t material = 0;
    std::uint32_t shape = 0;
    std::uint16_t earlierMaterial = material; ///< At the start of a transition.

    static Part of(const Piece& piece) { return {piece.parent, piece.kind, piece.lot, piece.material, piece.shape}; }
};

/// A plant at a whole age.
struct Figure {
    Skeleton skeleton;
    Spans spans{Span()};
};

/// Gives a skeleton its body. Stems that go on along an axis share a ring, which makes them one tapering tube. It is
/// `curved` through gentle bends, and keeps sharp ones.
Figure flesh(Skeleton skeleton, const std::optional<lsys::Pipe>& pipe = {}, bool curved = true);

/// For each polygon, the indices of its corners among `parts`, in order.
std::vector<std::vector<std::uint32_t>> cornersByPolygon(std::span<const Part> parts);

std::vector<Part> partsOf(const Skeleton& skeleton);

} // namespace sward
