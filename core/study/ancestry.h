#pragma once

#include "core/plant/grower.h"

namespace sward::study {

/// A module that a rule rewrote on the way to the one asked about; or, last of all, the axiom.
struct Ancestor {
    int step = 0; ///< In which the rule was applied.
    TextRange rule;
    std::string module; ///< Such as `Bud(v = 0.5)`. Empty for the axiom.
    /// The rule only aged the module, or gave it its one shape, as in `F(l) -> F(l*1.1)`.
    bool renews = false;
    std::uint32_t deed = lsys::noDeed; ///< Tells apart the applications of a rule within a step.

    bool operator==(const Ancestor&) const = default;
};

/// Where a module came from.
struct Ancestry {
    static constexpr std::size_t mostAncestors = 300;

    std::string module;
    std::vector<Ancestor> ancestors; ///< The youngest first. The last is the axiom, unless there are too many.

    /// The youngest whose rule did more than renew it.
    const Ancestor& maker() const;
};

Ancestry ancestryOfModule(Grower& grower, int step, std::uint32_t module);
Ancestry ancestryOfPiece(Grower& grower, int step, std::uint32_t piece);

} // namespace sward::study
