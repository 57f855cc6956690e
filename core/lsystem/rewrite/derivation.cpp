#include "core/lsystem/rewrite/derivation.h"

#include "core/base/text.h"
#include "core/lsystem/rewrite/rewriter.h"
#include "core/lsystem/rewrite/skeleton_builder.h"
#include "core/lsystem/rewrite/vigour.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

namespace sward::lsys {
namespace {

// Parametric, stochastic, context-sensitive bracketed L-systems (Prusinkiewicz and Lindenmayer 1990, "The Algorithmic
// Beauty of Plants", chapter 1).

/// Returns a flag per symbol, or an empty vector if no symbol has this name.
std::vector<bool> symbolsNamed(const Program& program, std::string_view name) {
    std::vector<bool> named;
    for (const Symbol& symbol : program.symbols)
        named.push_back(symbol.name == name);
    return std::ranges::find(named, true) == named.end() ? std::vector<bool>() : named;
}

/// `splices` must be sorted and must not overlap.
Word applySplices(const Word& word, std::span<const Splice> splices, const Program& program, ModuleMap& moduleMap) {
    assert(std::ranges::is_sorted(splices, {}, &Splice::begin));
    Word kept;
    const double* values = word.values.data();
    auto splice = splices.begin();
    for (std::size_t module = 0; module < word.size(); values += program.arities[word.symbols[module++]]) {
        moduleMap.first.push_back(static_cast<std::uint32_t>(kept.size()));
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
    moduleMap.first.push_back(static_cast<std::uint32_t>(kept.size()));
    return kept;
}

/// Returns a splice that deletes each `%` and the rest of its branch.
std::vector<Splice> findCuts(const Word& word, const Program& program) {
    const std::vector<bool> cuts = symbolsNamed(program, "%");
    std::vector<Splice> splices;
    for (std::uint32_t module = 0; module < word.size() && !cuts.empty(); ++module)
        if (cuts[word.symbols[module]])
            module = splices.emplace_back(Splice{module, word.endOfBranch(module)}).end;
    return splices;
}

/// Makes `rewriteMap`, which maps from the cut word, map from the word before the cuts.
void composeWithCuts(ModuleMap cutMap, ModuleMap& rewriteMap) {
    for (const std::uint32_t kept : rewriteMap.absorbed)
        cutMap.absorbed.push_back(cutMap.originOf(kept));
    cutMap.compose(rewriteMap);
    rewriteMap = std::move(cutMap);
}

TurtleQueries queryTurtleFor(const RuleSet& rules, const Word& word, const Environment& environment,
                             const Budget& budget) {
    return rules.readsPosition() ? queryTurtle(word, environment, budget, rules.readsLight()) : TurtleQueries();
}

void runBlock(std::optional<CodeOffset> block, const Environment& environment) {
    if (!block)
        return;
    std::vector<double> locals(environment.program->maxLocals);
    Vm vm(environment);
    // Each of the three blocks gets its own RNG key.
    vm.beginModule(block == environment.program->atStart      ? 1
                   : block == environment.program->beforeStep ? 2
                                                              : 3,
                   RngStream::Choice);
    vm.execute(*block, locals.data());
}

void answerQueries(Word& word, const Environment& environment, const Budget& budget) {
    const Program& program = *environment.program;
    const std::vector<bool> isPositionQuery = symbolsNamed(program, "?P");
    const std::vector<bool> isHeadingQuery = symbolsNamed(program, "?H");
    if (isPositionQuery.empty() && isHeadingQuery.empty())
        return;
    const TurtleQueries queries = queryTurtle(word, environment, budget, false);
    double* values = word.values.data();
    for (std::size_t module = 0; module < word.size(); values += program.arities[word.symbols[module++]]) {
        const SymbolId symbol = word.symbols[module];
        const bool position = !isPositionQuery.empty() && isPositionQuery[symbol];
        if (!position && (isHeadingQuery.empty() || !isHeadingQuery[symbol]))
            continue;
        const glm::dvec3 answer = (position ? queries.positions : queries.headings)[module];
        for (int axis = 0; axis < std::min<int>(3, program.arities[symbol]); ++axis)
            values[axis] = program.singlePrecision ? static_cast<float>(answer[axis]) : answer[axis];
    }
}

bool exceedsBracketLimit(std::span<const SymbolId> symbols) {
    // A block that cannot reach the limit needs only its balance, which the compiler sums with SIMD.
    constexpr std::size_t block = 256;
    constexpr auto limit = static_cast<std::ptrdiff_t>(maxOpenBrackets);
    std::ptrdiff_t open = 0;
    for (; symbols.size() >= block && open + std::ptrdiff_t{block} <= limit; symbols = symbols.subspan(block)) {
        std::int16_t balance = 0;
        for (std::size_t index = 0; index < block; ++index)
            balance = static_cast<std::int16_t>(balance + bracketBalance(symbols[index]));
        open += balance;
    }
    return std::ranges::any_of(symbols, [&](SymbolId symbol) { return (open += bracketBalance(symbol)) > limit; });
}

void enforceBracketLimit(const Derivation& derivation, const Program& program) {
    if (derivation.word.size() > 2 * maxOpenBrackets && exceedsBracketLimit(derivation.word.symbols))
        throw program.errorAt(
            program.axiomRange,
            fmt::format("at step {}, more brackets are open at once than the limit of {}; use fewer steps",
                        derivation.generation, withCommas(maxOpenBrackets)));
}

/// Decomposes, checks limits, runs `after step:` and fills query modules. Follows the axiom and every rewrite.
void finishStep(Derivation& derivation, const Environment& environment, const Budget& budget, ModuleMap* moduleMap,
                DerivationTrace* trace) {
    if (const RuleSet rules(environment, Phase::Decompose); !rules.empty()) {
        const TurtleQueries queries = queryTurtleFor(rules, derivation.word, environment, budget);
        const RewritePass pass{
            environment, rules, budget, derivation.work, queries.positions, trace, queries.lightGrid.get()};
        ModuleMap decomposition;
        derivation.word = expand(derivation.word, pass, moduleMap ? &decomposition : nullptr);
        if (moduleMap)
            moduleMap->compose(decomposition);
    }
    enforceBracketLimit(derivation, *environment.program);
    if (derivation.generation > 0)
        runBlock(environment.program->afterStep, environment);
    if (!environment.program->answersQueriesBefore)
        answerQueries(derivation.word, environment, budget);
    if (environment.variables) {
        derivation.variables = *environment.variables;
        derivation.work += derivation.variables.values.size();
    }
}

} // namespace

Result<Derivation> startDerivation(const Program& program, const StepParameters& parameters, const Budget& budget,
                                   DerivationTrace* trace) {
    return catchErrors([&] {
        const Environment environment = orThrow(lsys::bindEnvironment(program, parameters, 0));
        const Successor& axiom = program.axiom;
        Derivation derivation{{{axiom.symbols.begin(), axiom.symbols.end()}, FlatArray<double>(axiom.valueCount)}};
        const RuleSet rules(environment, Phase::Decompose);
        const RewritePass pass{.environment = environment, .rules = rules, .budget = budget, .work = derivation.work};
        pass.enforceBudget(axiom.symbols.size(), axiom.valueCount, nullptr);
        if (program.isStochastic || parameters.forceKeys)
            for (const std::uint64_t salt : axiom.salts)
                derivation.word.keys.push_back(combine64(0, salt));
        runBlock(program.atStart, environment);
        Vm vm(environment, Phase::Grow, budget.stop);
        vm.beginModule(0, RngStream::Parameters);
        vm.emitParameters(axiom.code, nullptr, derivation.word.values.data());
        finishStep(derivation, environment, budget, nullptr, trace);
        return derivation;
    });
}

Result<Derivation> deriveStep(const Derivation& before, const Program& program, const StepParameters& parameters,
                              const Budget& budget, std::span<const Splice> splices, ModuleMap* moduleMap,
                              DerivationTrace* trace, const TurtleQueries* uncutQueries) {
    return catchErrors([&] {
        throwIfStopped(budget.stop);
        const Environment environment =
            orThrow(lsys::bindEnvironment(program, parameters, before.generation, &before.variables));
        std::vector<ModuleMap> cutMaps;
        std::optional<Word> cut;
        const auto word = [&]() -> const Word& { return cut ? *cut : before.word; };
        const auto apply = [&](std::span<const Splice> each) {
            if (!each.empty())
                cut = applySplices(word(), each, program, cutMaps.emplace_back());
        };
        if (program.answersQueriesBefore)
            answerQueries(cut.emplace(before.word), environment, budget);
        apply(splices);
        if (!program.contexts.uncut)
            apply(findCuts(word(), program));

        const RuleSet rules(environment, Phase::Grow);
        std::optional<TurtleQueries> ownQueries;
        const TurtleQueries& queries = uncutQueries && !cut
                                           ? *uncutQueries
                                           : ownQueries.emplace(queryTurtleFor(rules, word(), environment, budget));
        runBlock(program.beforeStep, environment);
        Derivation after{.generation = before.generation + 1, .work = before.work};
        const std::vector<double> vigours = distributeVigour(word(), queries, environment);
        const RewritePass pass{
            environment, rules, budget, after.work, queries.positions, trace, queries.lightGrid.get(), vigours};
        after.word = rewrite(word(), pass, moduleMap).word;
        for (; moduleMap && !cutMaps.empty(); cutMaps.pop_back())
            composeWithCuts(std::move(cutMaps.back()), *moduleMap);

        finishStep(after,
                   orThrow(lsys::bindEnvironment(program, parameters, after.generation, environment.variables.get())),
                   budget, moduleMap, trace);
        return after;
    });
}

} // namespace sward::lsys
