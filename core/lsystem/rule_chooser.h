#pragma once

#include "core/lsystem/context_index.h"
#include "core/lsystem/machine.h"

namespace sward::lsys {

/// The rules of one phase under one table, by the symbol that they replace, in the order that they are tried.
class RuleSet {
public:
    RuleSet(const Environment& environment, Phase phase);

    Phase phase() const { return phase_; }
    std::span<const Rule* const> rulesFor(SymbolId symbol) const { return bySymbol_[symbol]; }

    /// If fixed weights alone choose among a symbol's rules: their running sums. Else it is empty.
    std::span<const double> oddsFor(SymbolId symbol) const { return odds_[symbol]; }
    bool empty() const { return empty_; }
    bool looksAround() const { return looksAround_; }
    bool replacesSeveral() const { return replacesSeveral_; }
    bool assignsVariables() const { return assignsVariables_; }

private:
    Phase phase_;
    std::vector<std::vector<const Rule*>> bySymbol_;
    std::vector<std::vector<double>> odds_;
    bool empty_ = true;
    bool looksAround_ = false;
    bool replacesSeveral_ = false;
    bool assignsVariables_ = false;
};

/// A module as a rule sees it.
struct Subject {
    SymbolId symbol;
    const double* values;
    std::uint64_t key;
    std::size_t index = 0; ///< In the word, for contexts.
};

/// Picks the rule for a module and applies it, on one thread.
class RuleChooser {
public:
    /// `contexts` may be null if no rule looks around.
    RuleChooser(const Environment& environment, const RuleSet& rules, const ContextIndex* contexts,
                std::stop_token stop)
        : rules_(rules), contexts_(contexts), machine_(environment, rules.phase(), std::move(stop)) {}

    /// Null if the module stays.
    const Rule* choose(const Subject& subject);

    /// Writes the parameters of the rule's successor. If the rule has blocks, it must be the one chosen last.
    void emit(const Rule& rule, const Subject& subject, double* values);

    Machine& machine() { return machine_; }

private:
    bool applies(const Rule& rule, const Subject& subject);
    const Rule* drawByWeight(std::span<const Rule* const> candidates, const Subject& subject);
    const double* localsOf(const Rule& rule, const Subject& subject) const {
        return rule.looksAround() || rule.hasBlocks() ? gathered_.data() : subject.values;
    }

    const RuleSet& rules_;
    const ContextIndex* contexts_;
    Machine machine_;
    std::vector<double> gathered_;
    struct Contender {
        const Rule* rule;
        double weightSoFar;
        std::vector<double> locals; ///< As its prelude left them, if it has blocks.
    };
    std::vector<Contender> contenders_;
};

} // namespace sward::lsys
