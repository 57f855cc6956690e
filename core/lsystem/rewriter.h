#pragma once

#include "core/lsystem/chronicle.h"
#include "core/lsystem/limits.h"
#include "core/lsystem/rule_chooser.h"

namespace sward::lsys {

/// One application of a set of rules to a word.
struct Pass {
    const Environment& environment;
    const RuleSet& rules;
    const Budget& budget;
    std::uint64_t& work;                   ///< Modules rewritten so far, which the pass adds to.
    std::span<const glm::dvec3> positions; ///< Of each module, if the rules ask.

    Chronicle* chronicle = nullptr;
    const Shade* shade = nullptr; ///< If the rules ask for light.

    /// Throws if a word of this size, or the work so far, is past the budget. `culprit` is the rule to point at.
    /// The word is `unfinished` if it is still being written.
    void enforceBudget(std::size_t modules, std::size_t values, const Rule* culprit, bool unfinished = false) const;
};

struct Rewritten {
    Word word;
    const Rule* lastRule = nullptr; ///< Null if no rule matched.
};

/// Rewrites all modules at once, on all cores. The new word is measured before its memory is taken. Throws a `Fault`.
Rewritten rewrite(const Word& word, const Pass& pass, Lineage* lineage);

} // namespace sward::lsys
