#pragma once

#include "core/lsystem/rewrite/environment.h"
#include "core/lsystem/rewrite/word.h"
#include "core/lsystem/syntax/limits.h"

#include <span>

namespace sward::lsys {

struct TurtleQueries;

/// The complete state of a derivation between two steps, so any one can serve as a checkpoint.
struct Derivation {
    Word word;
    int generation = 0;
    std::uint64_t work = 0;
    VariableStore variables;

    std::size_t bytes() const { return word.bytes() + variables.values.size() * sizeof(double); }
};

Result<Derivation> startDerivation(const Program& program, const StepParameters& parameters, const Budget& budget,
                                   DerivationTrace* trace = nullptr);

/// Applies `splices` and `%` cuts, rewrites, decomposes and fills queries. `moduleMap` and `trace` may be null.
/// `uncutQueries` are those of the word as it is, if known, and save a run of the turtle unless something is cut.
Result<Derivation> deriveStep(const Derivation& before, const Program& program, const StepParameters& parameters,
                              const Budget& budget, std::span<const Splice> splices = {},
                              ModuleMap* moduleMap = nullptr, DerivationTrace* trace = nullptr,
                              const TurtleQueries* uncutQueries = nullptr);

} // namespace sward::lsys
