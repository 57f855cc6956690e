#pragma once

#include "core/lsystem/habitat.h"
#include "core/plant/heirs.h"
#include "core/plant/regimen.h"

namespace sward {

/// A run of modules that is cut off.
struct Wound {
    IndexRange modules;
    IndexRange pieces;
    double buds = 0; ///< That wake behind it.
};
/// In the order of the word, and apart from each other.
using Wounds = std::vector<Wound>;

/// A word with its drawing, which must have its tables of modules.
struct Patient {
    const lsys::Program& program;
    const lsys::Word& word;
    const Skeleton& skeleton;

    /// The module at which a cut through `piece` starts.
    std::uint32_t moduleToCut(std::uint32_t piece) const;
    /// `metres` is the length of a unit of the drawing.
    Wounds woundsOf(const Trim& trim, double metres) const;
    /// The side branches that get less than `least` of the light. `light` and `foliage` are by piece.
    Wounds shadedOut(std::span<const float> light, std::span<const lsys::Foliage> foliage, double least) const;
    /// What is left in its place. `bud` is a word of one module, or of none.
    lsys::Splice stumpOf(const Wound& wound, const lsys::Word& bud) const;
};

/// Without those that lie within others.
Wounds outermost(Wounds wounds);

} // namespace sward
