#include "core/lsystem/rewrite/rewriter.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/lsystem/rewrite/neighbour_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <utility>

namespace sward::lsys {
namespace {

// The word is split into chunks. A first parallel pass chooses the rules and measures each chunk's output, a prefix sum
// gives the output offsets, and a second parallel pass writes the new word.

constexpr std::uint32_t headSize = 20;
/// As many as one SSE register holds.
constexpr std::uint32_t shortHeadSize = 8;

/// What a module is rewritten to. A "choice" indexes a table of these: one identity per symbol, one per rule, then
/// absorbed and cut.
struct alignas(64) Replacement {
    /// The start of the successor. A fixed-size copy takes no branch, whereas a loop would mispredict its end.
    std::array<SymbolId, headSize> head{};
    std::uint32_t modules = 0;
    std::uint32_t values = 0;
    const Rule* rule = nullptr;
    bool isEager = false;
    std::uint32_t parameters = 0; ///< Of the rule's predecessor.
};

/// A range of the input word, and the position of its successors in the output.
struct Chunk {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t inputValueOffset = 0;
    std::size_t outputModuleOffset = 0;
    std::size_t outputValueOffset = 0;
    std::size_t moduleCount = 0;
    std::size_t valueCount = 0;
    std::vector<double> eagerValues; ///< Parameters emitted by eager rules.
};

/// The modules up to `end`, whose replacement was decided by an earlier multi-module rule or cut.
struct ClaimedRun {
    std::size_t end = 0;
    std::uint32_t replacement = 0;
};

/// The index of a module, and that of its first value within its chunk.
struct Pending {
    std::uint32_t module;
    std::uint32_t value;
};

/// A direct-mapped cache of rule applications. A self-similar word has few different modules, so most recur.
class RecentResults {
public:
    /// The values that the rule wrote for the same parameters; or null, and then it must write them to `out`.
    const double* findOrAdd(std::uint32_t choice, std::span<const double> in, const double* out) {
        const std::uint64_t first = in.empty() ? 0 : std::bit_cast<std::uint64_t>(in[0]);
        Entry& entry = entries_[(first + choice) * 0x9E3779B97F4A7C15U >> (64 - indexBits)];
        if (entry.choice == choice && entry.first == first &&
            (in.size() < 2 || std::memcmp(entry.in, in.data(), in.size_bytes()) == 0))
            return entry.out;
        entry = {choice, first, in.data(), out};
        return nullptr;
    }

private:
    struct Entry {
        std::uint32_t choice = NeighbourTable::undecided;
        std::uint64_t first = 0; ///< The bits of the first parameter.
        const double* in = nullptr;
        const double* out = nullptr;
    };

    static constexpr unsigned indexBits = 7;
    std::array<Entry, 1U << indexBits> entries_;
};

class Rewriter {
public:
    Rewriter(const Word& word, const RewritePass& pass)
        : word_(word), pass_(pass), program_(*pass.environment.program) {
        buildReplacements();
        if (pass.rules.isContextSensitive() && !isSequential_ && NeighbourTable::suits(word, program_))
            neighbours_.emplace(word, program_, pass.rules,
                                [this](const Rule* rule, SymbolId symbol) { return choiceOf(rule, symbol); });
        if (pass.rules.isContextSensitive() && !(neighbours_ && neighbours_->decidesAll()))
            contexts_.emplace(word, program_);
        splitIntoChunks();
    }

    RewriteResult run(ModuleMap* moduleMap) {
        if (anyUndecided_)
            choices_.resize(word_.size());

        if (anyUndecided_ && isSequential_)
            for (ClaimedRun claim; Chunk & chunk : chunks_)
                claim = chooseRules(chunk, claim);
        parallelFor(chunks_.size(), [&](std::size_t index) {
            if (anyUndecided_ && !isSequential_)
                chooseRules(chunks_[index], {});
            measure(chunks_[index]);
        });

        RewriteResult result{allocate(), lastRule()};
        if (moduleMap)
            *moduleMap = buildModuleMap();
        if (pass_.trace)
            recordTrace(*pass_.trace);
        parallelFor(chunks_.size(), [&](std::size_t index) {
            throwIfStopped(pass_.budget.stop);
            if (longestSuccessor_ <= shortHeadSize)
                writeSymbols<shortHeadSize>(chunks_[index], result.word);
            else
                writeSymbols<headSize>(chunks_[index], result.word);
            if (chunks_[index].valueCount > 0)
                writeValues(chunks_[index], result.word);
            if (!result.word.keys.empty())
                writeKeys(chunks_[index], result.word);
        });
        return result;
    }

private:
    static constexpr std::uint32_t undecided = NeighbourTable::undecided;

    std::uint32_t choiceOf(const Rule* rule, SymbolId symbol) const {
        return rule ? static_cast<std::uint32_t>(program_.symbols.size()) +
                          static_cast<std::uint32_t>(rule - program_.rules.data())
                    : symbol;
    }

    std::uint32_t absorbedChoice() const { return static_cast<std::uint32_t>(replacements_.size() - 2); }
    std::uint32_t cutChoice() const { return absorbedChoice() + 1; }

    /// Eager rules are applied as soon as they are chosen: blocks must run once, and see the variables in word order.
    bool isEager(const Rule& rule) const { return rule.hasBlocks() || pass_.rules.assignsVariables(); }

    std::uint32_t choiceAt(std::size_t module) const {
        return anyUndecided_ ? choices_[module] : choiceBySymbol_[word_.symbols[module]];
    }

    /// Calls `visit(module, choice)`. The inner loops work on locals, which the visitor's stores cannot alias.
    template <class Visit>
    void forEachChoice(const Chunk& chunk, Visit visit) const {
        const std::uint32_t* const choices = anyUndecided_ ? choices_.data() : choiceBySymbol_.data();
        const SymbolId* const symbols = word_.symbols.data();
        const std::size_t end = chunk.end;
        if (anyUndecided_)
            for (std::size_t module = chunk.begin; module < end; ++module)
                visit(module, choices[module]);
        else
            for (std::size_t module = chunk.begin; module < end; ++module)
                visit(module, choices[symbols[module]]);
    }

    template <class Visit>
    void forEachReplacement(const Chunk& chunk, Visit visit) const {
        forEachChoice(chunk, [&visit, replacements = replacements_.data()](std::size_t module, std::uint32_t choice) {
            visit(module, replacements[choice]);
        });
    }

    bool isLateCut(SymbolId symbol) const { return cutsLate_ && program_.symbols[symbol].name == "%"; }

    void buildReplacements() {
        for (std::size_t index = 0; index < program_.symbols.size(); ++index) {
            const auto symbol = static_cast<SymbolId>(index);
            replacements_.push_back({{symbol}, 1, program_.arities[symbol]});
            const std::span<const Rule* const> rules = pass_.rules.rulesFor(symbol);
            const Rule* first = rules.empty() ? nullptr : rules.front();
            const bool depends =
                (first && (first->condition || first->weight || first->isContextSensitive() || isEager(*first))) ||
                isLateCut(symbol);
            choiceBySymbol_.push_back(depends ? undecided : choiceOf(first, symbol));
            anyUndecided_ = anyUndecided_ || depends;
        }
        for (const Rule& rule : program_.rules) {
            const std::vector<SymbolId>& symbols = rule.successor.symbols;
            Replacement replacement{{},
                                    static_cast<std::uint32_t>(symbols.size()),
                                    static_cast<std::uint32_t>(rule.successor.valueCount),
                                    &rule,
                                    isEager(rule),
                                    program_.arities[rule.predecessor[0]]};
            std::copy_n(symbols.begin(), std::min(symbols.size(), replacement.head.size()), replacement.head.begin());
            replacements_.push_back(replacement);
            longestSuccessor_ = std::max(longestSuccessor_, symbols.size());
        }
        replacements_.resize(replacements_.size() + 2);
    }

    void splitIntoChunks() {
        for (std::size_t begin = 0; begin < word_.size(); begin += modulesPerChunk)
            chunks_.push_back({begin, std::min(begin + modulesPerChunk, word_.size())});
        if (word_.values.empty())
            return;
        parallelFor(chunks_.size(), [&](std::size_t index) {
            std::size_t values = 0;
            for (std::size_t module = chunks_[index].begin; module < chunks_[index].end; ++module)
                values += program_.arities[word_.symbols[module]];
            chunks_[index].inputValueOffset = values;
        });
        for (std::size_t values = 0; Chunk & chunk : chunks_)
            chunk.inputValueOffset = std::exchange(values, values + chunk.inputValueOffset);
    }

    RuleChooser makeChooser() const {
        return {pass_.environment, pass_.rules, contexts_ ? &*contexts_ : nullptr, pass_.budget.stop};
    }

    ModuleView prepareModule(std::size_t module, const double* values, RuleChooser& chooser) const {
        if (!pass_.positions.empty())
            chooser.vm().setPosition(pass_.positions[module], pass_.lightGrid,
                                     pass_.vigours.empty() ? 0 : pass_.vigours[module]);
        return {word_.symbols[module], values, word_.keyAt(module), module};
    }

    /// Returns the last claimed run, which may extend into a later chunk.
    ClaimedRun chooseRules(Chunk& chunk, ClaimedRun claim) {
        throwIfStopped(pass_.budget.stop);
        if (neighbours_) {
            neighbours_->lookUp(chunk.begin / modulesPerChunk, choices_.data());
            if (neighbours_->decidesAll())
                return {};
        } else {
            for (std::size_t module = chunk.begin; module < chunk.end; ++module)
                choices_[module] = choiceBySymbol_[word_.symbols[module]];
        }
        RuleChooser rules = makeChooser();
        FlatArray<Pending> pending = collect(chunk, [](std::uint32_t choice) { return choice == undecided; });
        // Without claims and side effects, the order of the choices is free.
        if (!isSequential_)
            chooseByConstantWeights(pending, rules.vm());
        const auto applyClaim = [&](std::size_t from) {
            for (std::size_t module = from; module < std::min(claim.end, chunk.end); ++module)
                choices_[module] = claim.replacement;
        };
        applyClaim(chunk.begin);
        for (const auto& [module, value] : pending) {
            if (module < claim.end)
                continue;
            const SymbolId symbol = word_.symbols[module];
            const double* values = word_.values.data() + chunk.inputValueOffset + value;
            const ModuleView current = prepareModule(module, values, rules);
            const Rule* rule = rules.choose(current);
            choices_[module] = choiceOf(rule, symbol);
            if (rule) {
                claim = {module + rule->predecessor.size(), absorbedChoice()};
                if (isEager(*rule))
                    applyEagerly(*rule, current, rules, chunk);
            } else if (isLateCut(symbol)) {
                claim = {word_.endOfBranch(module), choices_[module] = cutChoice()};
            }
            applyClaim(module + 1);
        }
        return claim;
    }

    /// Takes the modules whose choice needs no more than a random number out of `pending`.
    void chooseByConstantWeights(FlatArray<Pending>& pending, Vm& vm) {
        std::erase_if(pending, [&](Pending each) {
            const SymbolId symbol = word_.symbols[each.module];
            const Rule* const rule = pass_.rules.sampleByConstantWeights(symbol, word_.keyAt(each.module), vm);
            if (rule)
                choices_[each.module] = choiceOf(rule, symbol);
            return rule != nullptr;
        });
    }

    void applyEagerly(const Rule& rule, const ModuleView& current, RuleChooser& rules, Chunk& chunk) {
        const std::size_t count = rule.successor.valueCount;
        throwIfStopped(pass_.budget.stop);
        pass_.enforceBudget(0, eagerValueCount_ += count, &rule, true);
        chunk.eagerValues.resize(chunk.eagerValues.size() + count);
        rules.emitParameters(rule, current, std::to_address(chunk.eagerValues.end()) - count);
    }

    void measure(Chunk& chunk) const {
        std::size_t modules = 0;
        std::size_t values = 0;
        forEachReplacement(chunk, [&](std::size_t /*module*/, const Replacement& replacement) {
            modules += replacement.modules;
            values += replacement.values;
        });
        chunk.moduleCount = modules;
        chunk.valueCount = values;
    }

    const Rule* lastRule() const {
        for (std::size_t module = word_.size(); module-- > 0;)
            if (const Rule* rule = replacements_[choiceAt(module)].rule)
                return rule;
        return nullptr;
    }

    /// Returns the rule that adds the most modules in the first chunks, a large enough sample for an error message.
    const Rule* fastestGrowingRule() const {
        std::map<const Rule*, std::size_t> added{{nullptr, 0}};
        for (std::size_t module = 0; module < std::min(word_.size(), 4 * modulesPerChunk); ++module)
            if (const Replacement& replacement = replacements_[choiceAt(module)]; replacement.modules > 1)
                added[replacement.rule] += replacement.modules - 1;
        return std::ranges::max_element(added, {}, [](const auto& entry) { return entry.second; })->first;
    }

    Word allocate() {
        std::size_t modules = 0;
        std::size_t values = 0;
        for (Chunk& chunk : chunks_) {
            chunk.outputModuleOffset = std::exchange(modules, modules + chunk.moduleCount);
            chunk.outputValueOffset = std::exchange(values, values + chunk.valueCount);
        }
        pass_.work += word_.size();
        const bool tooLarge = std::max(modules, values / valuesPerModuleLimit) > pass_.budget.modules;
        pass_.enforceBudget(modules, values, tooLarge ? fastestGrowingRule() : nullptr);
        return {FlatArray<SymbolId>(modules), FlatArray<double>(values),
                FlatArray<std::uint64_t>(word_.keys.empty() ? 0 : modules)};
    }

    ModuleMap buildModuleMap() const {
        ModuleMap moduleMap{FlatArray<std::uint32_t>(word_.size() + 1)};
        moduleMap.first[0] = 0;
        for (std::uint32_t module = 0; module < word_.size(); ++module) {
            moduleMap.first[module + 1] = moduleMap.first[module] + replacements_[choiceAt(module)].modules;
            if (choiceAt(module) == absorbedChoice())
                moduleMap.absorbed.push_back(module);
        }
        return moduleMap;
    }

    void recordTrace(DerivationTrace& trace) const {
        FlatArray<std::uint32_t> producers;
        const double* values = word_.values.data();
        for (std::size_t module = 0; module < word_.size(); values += program_.arities[word_.symbols[module++]]) {
            const Replacement& replacement = replacements_[choiceAt(module)];
            const std::uint32_t cause = trace.producerOf(module);
            const std::uint32_t producer =
                replacement.rule ? trace.record(program_, *replacement.rule, cause, values) : cause;
            if (trace.isDetailed)
                producers.insert(producers.end(), replacement.modules, producer);
        }
        trace.producers = std::move(producers);
    }

    /// Successors of up to `HeadSize` modules are the fast ones.
    template <std::uint32_t HeadSize>
    void writeSymbols(const Chunk& chunk, Word& result) const {
        SymbolId* out = result.symbols.data() + chunk.outputModuleOffset;
        const SymbolId* const end = out + chunk.moduleCount;
        forEachReplacement(chunk, [&](std::size_t /*module*/, const Replacement& replacement) {
            const std::uint32_t modules = replacement.modules;
            if (modules <= HeadSize && end - out >= std::ptrdiff_t{HeadSize}) [[likely]]
                std::memcpy(out, replacement.head.data(), HeadSize * sizeof(SymbolId));
            else
                std::copy_n(replacement.rule ? replacement.rule->successor.symbols.data() : replacement.head.data(),
                            modules, out);
            out += modules;
        });
    }

    /// The modules of the chunk whose choice `isWanted` accepts. They are collected first, since a branch for each
    /// module would be mispredicted.
    template <class Predicate>
    FlatArray<Pending> collect(const Chunk& chunk, Predicate isWanted) const {
        FlatArray<Pending> found(chunk.end - chunk.begin);
        Pending* next = found.data();
        const auto* const arities = program_.arities.data();
        const SymbolId* const symbols = word_.symbols.data();
        std::uint32_t value = 0;
        forEachChoice(chunk, [&](std::size_t module, std::uint32_t choice) {
            *next = {static_cast<std::uint32_t>(module), value};
            next += isWanted(choice) ? 1 : 0;
            value += arities[symbols[module]];
        });
        found.resize(static_cast<std::size_t>(next - found.data()));
        return found;
    }

    void writeValues(const Chunk& chunk, Word& result) const {
        RuleChooser rules = makeChooser();
        double* out = result.values.data() + chunk.outputValueOffset;
        const double* eager = chunk.eagerValues.data();
        const double* const values = word_.values.data() + chunk.inputValueOffset;
        const Replacement* const replacements = replacements_.data();
        const bool isPure = !program_.isStochastic && pass_.positions.empty() && !pass_.rules.isContextSensitive();
        RecentResults recent;
        const auto hasValues = [replacements](std::uint32_t choice) { return replacements[choice].values > 0; };
        for (const auto [module, value] : collect(chunk, hasValues)) {
            const std::uint32_t choice = choiceAt(module);
            const Replacement& replacement = replacements[choice];
            const std::uint32_t count = replacement.values;
            const double* const in = values + value;
            const double* copied = replacement.rule ? nullptr : in;
            if (replacement.isEager)
                copied = std::exchange(eager, eager + count);
            else if (replacement.rule && isPure)
                copied = recent.findOrAdd(choice, {in, replacement.parameters}, out);
            if (!copied)
                rules.emitParameters(*replacement.rule, prepareModule(module, in, rules), out);
            else if (count == 1)
                *out = *copied;
            else
                std::copy_n(copied, count, out);
            out += count;
        }
    }

    void writeKeys(const Chunk& chunk, Word& result) const {
        std::uint64_t* out = result.keys.data() + chunk.outputModuleOffset;
        const std::uint64_t* const keys = word_.keys.data();
        forEachReplacement(chunk, [&](std::size_t module, const Replacement& replacement) {
            const std::uint64_t key = keys[module];
            if (replacement.rule)
                for (const std::uint64_t salt : replacement.rule->successor.salts)
                    *out++ = combine64(key, salt);
            else if (replacement.modules == 1)
                *out++ = key;
        });
    }

    const Word& word_;
    const RewritePass& pass_;
    const Program& program_;
    const bool cutsLate_ = program_.contexts.uncut && pass_.rules.phase() == Phase::Grow;
    /// True if a choice may depend on all earlier ones, through claimed runs or variables.
    const bool isSequential_ = pass_.rules.hasMultiModuleRules() || pass_.rules.assignsVariables() || cutsLate_;
    std::atomic<std::size_t> eagerValueCount_ = 0;
    std::optional<ContextIndex> contexts_;
    std::vector<Replacement> replacements_;
    std::size_t longestSuccessor_ = 0;
    std::vector<std::uint32_t> choiceBySymbol_; ///< `undecided` if it varies.
    std::optional<NeighbourTable> neighbours_;
    bool anyUndecided_ = false;
    FlatArray<std::uint32_t> choices_; ///< Per module; empty unless `anyUndecided_`.
    std::vector<Chunk> chunks_;
};

} // namespace

void RewritePass::enforceBudget(std::size_t modules, std::size_t values, const Rule* blamedRule,
                                bool unfinished) const {
    const bool tooManyModules = modules > budget.modules;
    const bool tooManyValues = values > budget.modules * valuesPerModuleLimit;
    if (!tooManyModules && !tooManyValues && work <= budget.work)
        return;
    const Program& program = *environment.program;
    const int step = environment.stepIn(rules.phase());
    const bool tooLarge = tooManyModules || tooManyValues;
    const std::uint64_t needed = tooManyModules ? modules : tooManyValues ? values : work;
    const std::uint64_t limit = tooLarge ? budget.modules * (tooManyModules ? 1 : valuesPerModuleLimit) : budget.work;
    const std::string cause =
        tooLarge ? fmt::format("step {} needs {}{} {}, and the limit is {}", step, unfinished ? "at least " : "",
                               withCommas(needed), tooManyModules ? "modules" : "parameters", withCommas(limit))
                 : fmt::format("by step {}, more modules are rewritten than the limit of {}", step, withCommas(limit));
    const std::string remedy = budget.isPreview   ? " in the preview"
                               : !budget.hasFlags ? ""
                                                  : fmt::format("; use fewer steps, or raise the limit with {}",
                                                                tooLarge ? "--max-modules" : "--max-work");
    throw Error(Diagnostic{.message = cause + remedy,
                           .location = locate(program.source, blamedRule ? blamedRule->range : program.axiomRange),
                           .budgetRatio = static_cast<double>(needed) / static_cast<double>(limit)});
}

RewriteResult rewrite(const Word& word, const RewritePass& pass, ModuleMap* moduleMap) {
    return Rewriter(word, pass).run(moduleMap);
}

} // namespace sward::lsys
