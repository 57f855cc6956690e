#include "core/lsystem/derivation.h"

#include "core/base/text.h"
#include "core/lsystem/drawing.h"
#include "core/lsystem/expander.h"

#include <fmt/format.h>

#include <algorithm>

namespace sward::lsys {
namespace {

/// For each symbol, whether it has this name. Empty if none has.
std::vector<bool> symbolsNamed(const Program& program, std::string_view name) {
    std::vector<bool> named;
    for (const Symbol& symbol : program.symbols)
        named.push_back(symbol.name == name);
    return std::ranges::find(named, true) == named.end() ? std::vector<bool>() : named;
}

/// `splices` are in order, and do not overlap.
Word spliced(const Word& word, std::span<const Splice> splices, const Program& program, Lineage& lineage) {
    Word kept;
    const double* values = word.values.data();
    auto splice = splices.begin();
    for (std::size_t module = 0; module < word.size(); values += program.arities[word.symbols[module++]]) {
        lineage.first.push_back(static_cast<std::uint32_t>(kept.size()));
        if (splice != splices.end() && module == splice->end)
            ++splice;
        if (splice == splices.end() || module < splice->begin) {
            kept.append(word.symbols[module], {values, program.arities[word.symbols[module]]}, word,
                        word.keyAt(module));
        } else if (module == splice->begin) {
            const Word& stump = splice->replacement;
            kept.symbols.insert(kept.symbols.end(), stump.symbols.begin(), stump.symbols.end());
            kept.values.insert(kept.values.end(), stump.values.begin(), stump.values.end());
            kept.keys.insert(kept.keys.end(), stump.keys.begin(), stump.keys.end());
        }
    }
    lineage.first.push_back(static_cast<std::uint32_t>(kept.size()));
    return kept;
}

/// Each `%`, with the rest of its branch.
std::vector<Splice> cutsIn(const Word& word, const Program& program) {
    const std::vector<bool> cuts = symbolsNamed(program, "%");
    std::vector<Splice> splices;
    for (std::uint32_t module = 0; module < word.size() && !cuts.empty(); ++module)
        if (cuts[word.symbols[module]])
            module = splices.emplace_back(Splice{module, word.endOfBranch(module)}).end;
    return splices;
}

/// Makes `rewriting`, which starts from the cut word, start from the word before the cuts.
void traceThroughCuts(Lineage cutting, Lineage& rewriting) {
    for (const std::uint32_t kept : rewriting.absorbed)
        cutting.absorbed.push_back(cutting.originOf(kept));
    cutting.extend(rewriting);
    rewriting = std::move(cutting);
}

Survey surveyIfAsked(const Word& word, const Environment& environment, const Budget& budget) {
    return environment.program->asksWhereItIs ? orThrow(survey(word, environment, budget)) : Survey();
}

double stored(double value, const Program& program) {
    return program.singlePrecision ? static_cast<float>(value) : value;
}

void runBlock(std::optional<Entry> block, const Environment& environment) {
    if (!block)
        return;
    std::vector<double> locals(environment.program->mostLocals);
    Machine machine(environment);
    // The three blocks of a step draw different numbers.
    machine.begin(block == environment.program->atStart      ? 1
                  : block == environment.program->beforeStep ? 2
                                                             : 3,
                  Purpose::Choice);
    machine.execute(*block, locals.data());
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
                values[axis] = stored((position ? found.positions : found.headings)[module][axis], program);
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
        const Survey found = surveyIfAsked(derivation.word, environment, budget);
        Lineage decomposition;
        derivation.word =
            expand(derivation.word,
                   {environment, rules, budget, derivation.work, found.positions, chronicle, found.shade.get()},
                   lineage ? &decomposition : nullptr);
        if (lineage)
            lineage->extend(decomposition);
    }
    enforceBracketLimit(derivation, *environment.program);
    if (derivation.generation > 0)
        runBlock(environment.program->afterStep, environment);
    if (!environment.program->answersQueriesBefore)
        answerQueries(derivation.word, environment, budget);
    if (environment.memory) {
        derivation.memory = *environment.memory;
        derivation.work += derivation.memory.numbers.size();
    }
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
        if (program.drawsRandomNumbers || conditions.keyed)
            for (const std::uint64_t salt : axiom.salts)
                derivation.word.keys.push_back(combine64(0, salt));
        runBlock(program.atStart, environment);
        Machine machine(environment, Phase::Grow, budget.stop);
        machine.begin(0, Purpose::Parameters);
        machine.emit(axiom.values, nullptr, derivation.word.values.data());
        settle(derivation, environment, budget, nullptr, chronicle);
        return derivation;
    });
}

Result<Derivation> step(const Derivation& before, const Program& program, const Conditions& conditions,
                        const Budget& budget, std::span<const Splice> splices, Lineage* lineage, Chronicle* chronicle) {
    return attempt([&] {
        throwIfStopped(budget.stop);
        const Environment environment = orThrow(lsys::bind(program, conditions, before.generation, &before.memory));
        std::vector<Lineage> cuttings;
        std::optional<Word> cut;
        const auto word = [&]() -> const Word& { return cut ? *cut : before.word; };
        const auto apply = [&](std::span<const Splice> each) {
            if (!each.empty())
                cut = spliced(word(), each, program, cuttings.emplace_back());
        };
        if (program.answersQueriesBefore)
            answerQueries(cut.emplace(before.word), environment, budget);
        apply(splices);
        if (!program.contexts.uncut)
            apply(cutsIn(word(), program));

        const RuleSet rules(environment, Phase::Grow);
        const Survey found = surveyIfAsked(word(), environment, budget);
        runBlock(program.beforeStep, environment);
        Derivation after{.generation = before.generation + 1, .work = before.work};
        after.word =
            rewrite(word(), {environment, rules, budget, after.work, found.positions, chronicle, found.shade.get()},
                    lineage)
                .word;
        for (; lineage && !cuttings.empty(); cuttings.pop_back())
            traceThroughCuts(std::move(cuttings.back()), *lineage);

        settle(after, orThrow(lsys::bind(program, conditions, after.generation, environment.memory.get())), budget,
               lineage, chronicle);
        return after;
    });
}

} // namespace sward::lsys
