#pragma once

#include "core/study/census.h"

namespace sward::study {

/// Warnings about rules that are sound, but probably not what was meant.
class Advice {
public:
    explicit Advice(const lsys::Program& program) : program_(program), explained_(program.rules.size()) {}

    void warn(TextRange range, std::string message, std::optional<Fix> fix = {});
    /// A rule whose silence has been explained gets no other warning about it.
    void explain(const lsys::Rule& rule) { explained_[program_.indexOf(rule)] = true; }
    bool explained(const lsys::Rule& rule) const { return explained_[program_.indexOf(rule)]; }

    const lsys::Program& program() const { return program_; }
    int lineOf(TextRange range) const { return locate(program_.source, range).line; }
    /// In the order of the text.
    Diagnostics warnings() const;

private:
    const lsys::Program& program_;
    std::vector<bool> explained_;
    Diagnostics warnings_;
};

// What the text alone shows.
void findUndeclaredNames(Advice& advice);
void findWrongParameterCounts(Advice& advice);
void findDeadRules(Advice& advice);

// What only growing shows.
void findIdleRules(Advice& advice, const Grower& grower, const Census& census);
void findFaultsOfDrawing(Advice& advice, Grower& grower);

struct Review {
    Diagnostics warnings;
    Census census; ///< Empty if the plant does not grow.
};

/// Looks for all of them. If the plant does not grow, there are only those of the text.
Review review(Grower& grower);

} // namespace sward::study
