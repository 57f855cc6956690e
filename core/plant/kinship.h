#pragma once

#include "core/lsystem/word.h"
#include "core/plant/figure.h"

namespace sward {

/// How a limb shows in the figure at one end of a transition.
enum class Presence : std::uint8_t {
    Whole, ///< As a piece, or as a stretch of one.
    Ring,  ///< As a stem of no length, on the end of the tube that it lengthens.
    Point, ///< Not at all: it is collapsed where it is attached.
};

/// A stretch of a piece of a figure.
struct Share {
    std::uint32_t piece = 0;
    float from = 0;
    float to = 1;
    Presence presence = Presence::Whole;

    bool whole() const { return presence == Presence::Whole; }
    Span within(std::span<const Span> figure) const;
};

/// The pieces of two neighbouring steps as one tree of limbs: those that last, the new and the lost.
struct Kinship {
    std::vector<Part> limbs;
    std::vector<Share> before;            ///< By limb.
    std::vector<Share> after;             ///< By limb.
    std::vector<std::uint32_t> limbOfOld; ///< By old piece: the limb that carries its tip.
    std::vector<std::uint32_t> limbOfNew; ///< By new piece.
    std::uint32_t lastingPolygons = 0;    ///< Polygons from this number on are lost.
};

/// A word with its drawing, which must have its tables of modules.
struct Generation {
    const lsys::Word& word;
    const Figure& figure;
};

/// What becomes of a polygon that loses some of its corners.
enum class CornerLoss : std::uint8_t {
    Tuck,    ///< It lasts, and those corners slide into its outline.
    Replace, ///< It shrinks while its successor grows. One mesh for a whole life cannot drop corners.
};

/// Finds what each piece of `before` turns into. `lineage` leads from its word to that of `after`.
Kinship relate(const Generation& before, const Generation& after, const lsys::Lineage& lineage,
               const lsys::Program& program, CornerLoss loss);

} // namespace sward
