#pragma once

#include "core/lsystem/rewrite/context_index.h"
#include "core/lsystem/rewrite/vm.h"

namespace sward::lsys {

/// The active rules of one phase and table, grouped by predecessor symbol in matching order.
class RuleSet {
public:
    RuleSet(const Environment& environment, Phase phase);

    Phase phase() const { return phase_; }
    std::span<const Rule* const> rulesFor(SymbolId symbol) const { return bySymbol_[symbol]; }

    /// Returns null unless constant weights alone choose among the symbol's rules. Seeds `vm` for the module's choice.
    const Rule* sampleByConstantWeights(SymbolId symbol, std::uint64_t key, Vm& vm) const {
        vm.beginModule(key, RngStream::Choice);
        const std::vector<double>& cumulative = cumulativeWeights_[symbol];
        if (cumulative.empty())
            return nullptr;
        const double sampled = vm.sample() * cumulative.back();
        std::size_t chosen = 0;
        for (std::size_t index = 0; index + 1 < cumulative.size(); ++index)
            chosen += sampled >= cumulative[index] ? 1 : 0;
        return bySymbol_[symbol][chosen];
    }

    bool empty() const { return empty_; }
    bool isContextSensitive() const { return isContextSensitive_; }
    bool hasMultiModuleRules() const { return hasMultiModuleRules_; }
    bool assignsVariables() const { return assignsVariables_; }
    /// Whether a rule reads any `here` value; and one that needs a light grid.
    bool readsPosition() const { return lastQuery_.has_value(); }
    bool readsLight() const { return lastQuery_ >= HereQuery::Light; }

private:
    Phase phase_;
    std::vector<std::vector<const Rule*>> bySymbol_;
    std::vector<std::vector<double>> cumulativeWeights_; ///< Per symbol; empty unless they are constant.
    bool empty_ = true;
    bool isContextSensitive_ = false;
    bool hasMultiModuleRules_ = false;
    bool assignsVariables_ = false;
    std::optional<HereQuery> lastQuery_;
};

/// A non-owning view of one module.
struct ModuleView {
    SymbolId symbol;
    const double* values;
    std::uint64_t key;
    std::size_t index = 0; ///< Position in the word, for context matching.
};

/// Chooses and applies the rule for a module. Use one per thread.
class RuleChooser {
public:
    /// `contexts` may be null if no rule is context-sensitive.
    RuleChooser(const Environment& environment, const RuleSet& rules, const ContextIndex* contexts,
                std::stop_token stop)
        : rules_(rules), contexts_(contexts), vm_(environment, rules.phase(), std::move(stop)) {}

    /// Returns null if no rule matches.
    const Rule* choose(const ModuleView& module);

    /// Writes the successor's parameters. A rule with blocks must be the one most recently chosen.
    void emitParameters(const Rule& rule, const ModuleView& module, double* values);

    Vm& vm() { return vm_; }

private:
    bool matches(const Rule& rule, const ModuleView& module);
    const Rule* sampleByWeight(std::span<const Rule* const> candidates, const ModuleView& module);
    const double* localsOf(const Rule& rule, const ModuleView& module) const {
        return rule.isContextSensitive() || rule.hasBlocks() ? locals_.data() : module.values;
    }

    const RuleSet& rules_;
    const ContextIndex* contexts_;
    Vm vm_;
    std::vector<double> locals_;
    struct WeightedRule {
        const Rule* rule;
        double cumulativeWeight;
        std::vector<double> locals; ///< The state after its prelude, if it has blocks.
    };
    std::vector<WeightedRule> weightedRules_;
};

} // namespace sward::lsys
