#include "core/lsystem/derivation.h"

#include "core/base/text.h"
#include "core/lsystem/drawing.h"
#include "core/lsystem/expander.h"

#include <algorithm>
#include <fmt/format.h>

namespace sward::lsys {
namespace {

/// For each symbol, whether it has this name. Empty if none has.
std::vector<bool> symbolsNamed(const Program& program, std::string_view name) {
    std::vector<bool> named;
    for (const Symbol& symbol : program.symbols)
        named.push_back(symbol.name == name);
    return std::ranges::find(named, true) == named.end() ? std::vector<bool>() : named;
}

/// The word without each `%` and the rest of its branch, if the rules have cuts.
std::optional<Word> withoutCuts(const Word& word, const Program& program, Lineage& lineage) {
    const std::vector<bool> cuts = symbolsNamed(program, "%");
    if (cuts.empty())
        return std::nullopt;
    Word kept;
    const double* values = word.values.data();
    int cutDepth = 0;
    for (std::size_t module = 0; module < word.size(); values += program.arities[word.symbols[module++]]) {
        const SymbolId symbol = word.symbols[module];
        lineage.first.push_back(static_cast<std::uint32_t>(kept.size()));
        if (cutDepth > 0)
            cutDepth += static_cast<int>(symbol == openBracket) - static_cast<int>(symbol == closeBracket);
        else if (cuts[symbol])
            cutDepth = 1;
        if (cutDepth > 0)
            continue;
        kept.symbols.push_back(symbol);
        kept.values.insert(kept.values.end(), values, values + program.arities[symbol]);
        if (!word.keys.empty())
            kept.keys.push_back(word.keys[module]);
    }
    lineage.first.push_back(static_cast<std::uint32_t>(kept.size()));
    return kept;
}

/// Makes `rewriting`, which starts from the cut word, start from the word before the cuts.
void traceThroughCuts(Lineage cutting, Lineage& rewriting) {
    for (const std::uint32_t kept : rewriting.absorbed)
        cutting.absorbed.push_back(cutting.originOf(kept));
    cutting.extend(rewriting);
    rewriting = std::move(cutting);
}

std::vector<glm::dvec3> positionsIfAsked(const Word& word, const Environment& environment, const Budget& budget) {
    return environment.program->asksWhereItIs ? orThrow(survey(word, environment, budget)).positions
                                              : std::vector<glm::dvec3>();
}

void answerQueries(Word& word, const Environment& environment, const Budget& budget) {
    const Program& program = *environment.program;
    const std::vector<bool> asksPosition = symbolsNamed(program, "?P");
    const std::vector<bool> asksHeading = symbolsNamed(program, "?H");
    if (asksPosition.empty() && asksHeading.empty())
        return;
    const Survey found = orThrow(survey(word, environment, budget));
    double* values = word.values.data();
    for (std::size_t module = 0; module < word.size(); values += program.arities[word.symbols[module++]]) {
        const SymbolId symbol = word.symbols[module];
        const bool position = !asksPosition.empty() && asksPosition[symbol];
        if (position || (!asksHeading.empty() && asksHeading[symbol]))
            for (int axis = 0; axis < std::min<int>(3, program.arities[symbol]); ++axis)
                values[axis] = (position ? found.positions : found.headings)[module][axis];
    }
}

void enforceBracketLimit(const Derivation& derivation, const Program& program) {
    if (derivation.word.size() <= 2 * maxOpenBrackets ||
        std::ranges::find(derivation.word.symbols, openBracket) == derivation.word.symbols.end())
        return;
    std::ptrdiff_t open = 0;
    for (const SymbolId symbol : derivation.word.symbols) {
        open += static_cast<int>(symbol == openBracket) - static_cast<int>(symbol == closeBracket);
        if (open > static_cast<std::ptrdiff_t>(maxOpenBrackets))
            throw program.faultAt(
                program.axiomRange,
                fmt::format("at step {}, more brackets are open at once than the limit of {}; use fewer steps",
                            derivation.generation, withCommas(maxOpenBrackets)));
    }
}

/// What follows both the axiom and every rewriting.
void settle(Derivation& derivation, const Environment& environment, const Budget& budget, Lineage* lineage,
            Chronicle* chronicle) {
    if (const RuleSet rules(environment, Phase::Decompose); !rules.empty()) {
        const std::vector<glm::dvec3> positions = positionsIfAsked(derivation.word, environment, budget);
        Lineage decomposition;
        derivation.word = expand(derivation.word, {environment, rules, budget, derivation.work, positions, chronicle},
                                 lineage ? &decomposition : nullptr);
        if (lineage)
            lineage->extend(decomposition);
    }
    enforceBracketLimit(derivation, *environment.program);
    answerQueries(derivation.word, environment, budget);
}

} // namespace

Result<Derivation> start(const Program& program, const Conditions& conditions, const Budget& budget,
                         Chronicle* chronicle) {
    return attempt([&] {
        const Environment environment = orThrow(lsys::bind(program, conditions, 0));
        const Successor& axiom = program.axiom;
        Derivation derivation{{{axiom.symbols.begin(), axiom.symbols.end()}, FlatArray<double>(axiom.valueCount)}};
        const RuleSet rules(environment, Phase::Decompose);
        Pass{environment, rules, budget, derivation.work}.enforceBudget(axiom.symbols.size(), axiom.valueCount,
                                                                        nullptr);
        if (program.drawsRandomNumbers)
            for (const std::uint64_t salt : axiom.salts)
                derivation.word.keys.push_back(combine64(0, salt));
        Machine machine(environment);
        machine.begin(0, Purpose::Parameters);
        machine.emit(axiom.values, nullptr, derivation.word.values.data());
        settle(derivation, environment, budget, nullptr, chronicle);
        return derivation;
    });
}

Result<Derivation> step(const Derivation& before, const Program& program, const Conditions& conditions,
                        const Budget& budget, Lineage* lineage, Chronicle* chronicle) {
    return attempt([&] {
        throwIfStopped(budget.stop);
        const Environment environment = orThrow(lsys::bind(program, conditions, before.generation));
        Lineage cutting;
        const std::optional<Word> cut = withoutCuts(before.word, program, cutting);
        const Word& word = cut ? *cut : before.word;

        const RuleSet rules(environment, Phase::Grow);
        const std::vector<glm::dvec3> positions = positionsIfAsked(word, environment, budget);
        Derivation after{.generation = before.generation + 1, .work = before.work};
        after.word = rewrite(word, {environment, rules, budget, after.work, positions, chronicle}, lineage).word;
        if (lineage && cut)
            traceThroughCuts(std::move(cutting), *lineage);

        settle(after, orThrow(lsys::bind(program, conditions, after.generation)), budget, lineage, chronicle);
        return after;
    });
}

} // namespace sward::lsys
