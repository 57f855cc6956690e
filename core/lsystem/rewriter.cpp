#include "core/lsystem/rewriter.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/lsystem/neighbours.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <numeric>
#include <utility>

namespace sward::lsys {
namespace {

constexpr std::size_t chunkSize = 1U << 14U;

/// What happens to a module. The first outcomes leave each symbol as it is; then come the rules, absorption, and a cut.
struct Outcome {
    /// The start of the successor. Copying a fixed size is one instruction, where a loop would mispredict its end.
    std::array<SymbolId, 8> head{};
    std::uint32_t modules = 0;
    std::uint32_t values = 0;
    const Rule* rule = nullptr;
};

/// A stretch of the old word, and where its successors go in the new one.
struct Chunk {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t oldValues = 0;
    std::size_t newModules = 0;
    std::size_t newValues = 0;
    std::size_t moduleCount = 0;
    std::size_t valueCount = 0;
    std::vector<double> earlyValues; ///< Of the rules that are applied as they are chosen.
};

/// The modules up to `end`, whose outcome an earlier one has settled.
struct Claim {
    std::size_t end = 0;
    std::uint32_t outcome = 0;
};

class Rewriter {
public:
    Rewriter(const Word& word, const Pass& pass) : word_(word), pass_(pass), program_(*pass.environment.program) {
        listOutcomes();
        if (pass.rules.looksAround() && !tabulateNeighbours())
            contexts_.emplace(word, program_);
        cutIntoChunks();
    }

    Rewritten run(Lineage* lineage) {
        if (anyUndecided_)
            choices_.resize(word_.size());

        if (anyUndecided_ && inOrder_)
            for (Claim claim; Chunk & chunk : chunks_)
                claim = choose(chunk, claim);
        parallelFor(chunks_.size(), [&](std::size_t index) {
            if (anyUndecided_ && !inOrder_)
                choose(chunks_[index], {});
            measure(chunks_[index]);
        });

        Rewritten result{allocate(), lastRule()};
        if (lineage)
            *lineage = trace();
        if (pass_.chronicle)
            tell(*pass_.chronicle);
        parallelFor(chunks_.size(), [&](std::size_t index) {
            throwIfStopped(pass_.budget.stop);
            writeSymbols(chunks_[index], result.word);
            if (chunks_[index].valueCount > 0)
                writeValues(chunks_[index], result.word);
            if (!result.word.keys.empty())
                writeKeys(chunks_[index], result.word);
        });
        return result;
    }

private:
    static constexpr std::uint32_t undecided = std::numeric_limits<std::uint32_t>::max();

    std::uint32_t choiceOf(const Rule* rule, SymbolId symbol) const {
        return rule ? static_cast<std::uint32_t>(program_.symbols.size()) +
                          static_cast<std::uint32_t>(rule - program_.rules.data())
                    : symbol;
    }

    std::uint32_t absorbed() const { return static_cast<std::uint32_t>(outcomes_.size() - 2); }
    std::uint32_t cutOff() const { return absorbed() + 1; }

    /// Statements must run once only, and see the variables as they are at that module.
    bool appliesAtOnce(const Rule& rule) const { return rule.hasBlocks() || pass_.rules.assignsVariables(); }

    std::uint32_t choiceAt(std::size_t module) const {
        return anyUndecided_ ? choices_[module] : certain_[word_.symbols[module]];
    }

    bool isLateCut(SymbolId symbol) const { return cutsLate_ && program_.symbols[symbol].name == "%"; }

    void listOutcomes() {
        for (std::size_t index = 0; index < program_.symbols.size(); ++index) {
            const auto symbol = static_cast<SymbolId>(index);
            outcomes_.push_back({{symbol}, 1, program_.arities[symbol]});
            const std::span<const Rule* const> rules = pass_.rules.rulesFor(symbol);
            const Rule* first = rules.empty() ? nullptr : rules.front();
            const bool depends =
                (first && (first->condition || first->weight || first->looksAround() || appliesAtOnce(*first))) ||
                isLateCut(symbol);
            certain_.push_back(depends ? undecided : choiceOf(first, symbol));
            anyUndecided_ = anyUndecided_ || depends;
        }
        for (const Rule& rule : program_.rules) {
            const std::vector<SymbolId>& symbols = rule.successor.symbols;
            Outcome outcome{{},
                            static_cast<std::uint32_t>(symbols.size()),
                            static_cast<std::uint32_t>(rule.successor.valueCount),
                            &rule};
            std::copy_n(symbols.begin(), std::min(symbols.size(), outcome.head.size()), outcome.head.begin());
            outcomes_.push_back(outcome);
        }
        outcomes_.resize(outcomes_.size() + 2);
    }

    /// Where the alphabet is small, a table settles most contexts. Returns whether it settles all.
    bool tabulateNeighbours() {
        const std::size_t count = program_.symbols.size();
        const auto& [ring, enter, leave, uncut] = program_.contexts;
        if (count > 32 || count * count * count > word_.size() || ring || enter || leave || inOrder_)
            return false;
        bool settlesAll = true;
        for (std::size_t index = 0; index < count * count * count; ++index) {
            const auto symbol = static_cast<SymbolId>(index / count / count);
            const auto [rule, isFinal] =
                verdictOn(pass_.rules.rulesFor(symbol), static_cast<SymbolId>(index / count % count),
                          static_cast<SymbolId>(index % count));
            byNeighbours_.push_back(isFinal ? choiceOf(rule, symbol) : undecided);
            settlesAll = settlesAll && isFinal && !(rule && rule->looksAround() && rule->successor.valueCount > 0);
        }
        neighbours_.emplace(word_, program_);
        return settlesAll;
    }

    std::uint32_t foreseenAt(std::size_t module) const {
        const std::size_t count = certain_.size();
        const SymbolId symbol = word_.symbols[module];
        return neighbours_
                   ? byNeighbours_[(symbol * count + neighbours_->left[module]) * count + neighbours_->right[module]]
                   : certain_[symbol];
    }

    void cutIntoChunks() {
        for (std::size_t begin = 0, values = 0; begin < word_.size(); begin += chunkSize) {
            const Chunk& chunk = chunks_.emplace_back(Chunk{begin, std::min(begin + chunkSize, word_.size()), values});
            if (!word_.values.empty())
                for (std::size_t module = chunk.begin; module < chunk.end; ++module)
                    values += program_.arities[word_.symbols[module]];
        }
    }

    RuleChooser chooser() const {
        return {pass_.environment, pass_.rules, contexts_ ? &*contexts_ : nullptr, pass_.budget.stop};
    }

    Subject turnTo(std::size_t module, const double* values, RuleChooser& chooser) const {
        if (!pass_.positions.empty())
            chooser.machine().standAt(pass_.positions[module], pass_.shade);
        return {word_.symbols[module], values, word_.keyAt(module), module};
    }

    /// Returns the last claim, which may reach into a later chunk.
    Claim choose(Chunk& chunk, Claim claim) {
        throwIfStopped(pass_.budget.stop);
        RuleChooser rules = chooser();
        // The open modules are listed first, since a branch on each module would be mispredicted.
        struct Open {
            std::size_t module;
            std::size_t value;
        };
        FlatArray<Open> open(chunk.end - chunk.begin);
        std::size_t count = 0;
        for (std::size_t module = chunk.begin, value = chunk.oldValues; module < chunk.end;
             value += program_.arities[word_.symbols[module++]]) {
            open[count] = {module, value};
            count += (choices_[module] = foreseenAt(module)) == undecided ? 1 : 0;
        }
        const auto honour = [&](std::size_t from) {
            for (std::size_t module = from; module < std::min(claim.end, chunk.end); ++module)
                choices_[module] = claim.outcome;
        };
        honour(chunk.begin);
        for (const auto& [module, value] : std::span(open).first(count)) {
            if (module < claim.end)
                continue;
            const SymbolId symbol = word_.symbols[module];
            const double* values = word_.values.data() + value;
            const Subject subject = turnTo(module, values, rules);
            const Rule* rule = rules.choose(subject);
            choices_[module] = choiceOf(rule, symbol);
            if (rule) {
                claim = {module + rule->predecessor.size(), absorbed()};
                if (appliesAtOnce(*rule))
                    applyEarly(*rule, subject, rules, chunk);
            } else if (isLateCut(symbol)) {
                claim = {word_.endOfBranch(static_cast<std::uint32_t>(module)), choices_[module] = cutOff()};
            }
            honour(module + 1);
        }
        return claim;
    }

    void applyEarly(const Rule& rule, const Subject& subject, RuleChooser& rules, Chunk& chunk) {
        const std::size_t count = rule.successor.valueCount;
        throwIfStopped(pass_.budget.stop);
        pass_.enforceBudget(0, earlyValueCount_ += count, &rule, true);
        chunk.earlyValues.resize(chunk.earlyValues.size() + count);
        rules.emit(rule, subject, std::to_address(chunk.earlyValues.end()) - count);
    }

    void measure(Chunk& chunk) const {
        std::size_t modules = 0;
        std::size_t values = 0;
        for (std::size_t module = chunk.begin; module < chunk.end; ++module) {
            const Outcome& outcome = outcomes_[choiceAt(module)];
            modules += outcome.modules;
            values += outcome.values;
        }
        chunk.moduleCount = modules;
        chunk.valueCount = values;
    }

    const Rule* lastRule() const {
        for (std::size_t module = word_.size(); module-- > 0;)
            if (const Rule* rule = outcomes_[choiceAt(module)].rule)
                return rule;
        return nullptr;
    }

    /// The rule that adds the most to the first chunk, which is sample enough for a message.
    const Rule* greediestRule() const {
        std::map<const Rule*, std::size_t> added{{nullptr, 0}};
        for (std::size_t module = 0; module < std::min(word_.size(), chunkSize); ++module)
            if (const Outcome& outcome = outcomes_[choiceAt(module)]; outcome.modules > 1)
                added[outcome.rule] += outcome.modules - 1;
        return std::ranges::max_element(added, {}, [](const auto& entry) { return entry.second; })->first;
    }

    Word allocate() {
        std::size_t modules = 0;
        std::size_t values = 0;
        for (Chunk& chunk : chunks_) {
            chunk.newModules = std::exchange(modules, modules + chunk.moduleCount);
            chunk.newValues = std::exchange(values, values + chunk.valueCount);
        }
        pass_.work += word_.size();
        const bool tooLarge = std::max(modules, values / valuesPerModuleLimit) > pass_.budget.modules;
        pass_.enforceBudget(modules, values, tooLarge ? greediestRule() : nullptr);
        return {FlatArray<SymbolId>(modules), FlatArray<double>(values),
                FlatArray<std::uint64_t>(word_.keys.empty() ? 0 : modules)};
    }

    Lineage trace() const {
        Lineage lineage{FlatArray<std::uint32_t>(word_.size() + 1)};
        lineage.first[0] = 0;
        for (std::uint32_t module = 0; module < word_.size(); ++module) {
            lineage.first[module + 1] = lineage.first[module] + outcomes_[choiceAt(module)].modules;
            if (choiceAt(module) == absorbed())
                lineage.absorbed.push_back(module);
        }
        return lineage;
    }

    void tell(Chronicle& chronicle) const {
        FlatArray<std::uint32_t> writers;
        const double* values = word_.values.data();
        for (std::size_t module = 0; module < word_.size(); values += program_.arities[word_.symbols[module++]]) {
            const Outcome& outcome = outcomes_[choiceAt(module)];
            const std::uint32_t cause = chronicle.writerOf(module);
            const std::uint32_t writer = outcome.rule ? chronicle.note(program_, *outcome.rule, cause, values) : cause;
            if (chronicle.detailed)
                writers.insert(writers.end(), outcome.modules, writer);
        }
        chronicle.writers = std::move(writers);
    }

    void writeSymbols(const Chunk& chunk, Word& result) const {
        SymbolId* out = result.symbols.data() + chunk.newModules;
        const SymbolId* const end = out + chunk.moduleCount;
        for (std::size_t module = chunk.begin; module < chunk.end; ++module) {
            const Outcome& outcome = outcomes_[choiceAt(module)];
            if (outcome.modules > outcome.head.size())
                std::ranges::copy(outcome.rule->successor.symbols, out);
            else if (end - out >= std::ssize(outcome.head))
                std::memcpy(out, outcome.head.data(), sizeof outcome.head);
            else
                std::copy_n(outcome.head.begin(), outcome.modules, out);
            out += outcome.modules;
        }
    }

    void writeValues(const Chunk& chunk, Word& result) const {
        RuleChooser rules = chooser();
        const double* in = word_.values.data() + chunk.oldValues;
        double* out = result.values.data() + chunk.newValues;
        const double* early = chunk.earlyValues.data();
        for (std::size_t module = chunk.begin; module < chunk.end; in += program_.arities[word_.symbols[module++]]) {
            const Outcome& outcome = outcomes_[choiceAt(module)];
            if (outcome.rule && appliesAtOnce(*outcome.rule))
                std::copy_n(std::exchange(early, early + outcome.values), outcome.values, out);
            else if (outcome.rule && outcome.values > 0)
                rules.emit(*outcome.rule, turnTo(module, in, rules), out);
            else
                for (std::size_t index = 0; index < outcome.values; ++index)
                    out[index] = in[index];
            out += outcome.values;
        }
    }

    void writeKeys(const Chunk& chunk, Word& result) const {
        std::uint64_t* out = result.keys.data() + chunk.newModules;
        for (std::size_t module = chunk.begin; module < chunk.end; ++module) {
            const Outcome& outcome = outcomes_[choiceAt(module)];
            if (outcome.rule)
                for (const std::uint64_t salt : outcome.rule->successor.salts)
                    *out++ = combine64(word_.keys[module], salt);
            else if (outcome.modules == 1)
                *out++ = word_.keys[module];
        }
    }

    const Word& word_;
    const Pass& pass_;
    const Program& program_;
    const bool cutsLate_ = program_.contexts.uncut && pass_.rules.phase() == Phase::Grow;
    /// Whether a module is free, and what the variables hold, may depend on every choice before it.
    const bool inOrder_ = pass_.rules.replacesSeveral() || pass_.rules.assignsVariables() || cutsLate_;
    std::atomic<std::size_t> earlyValueCount_ = 0;
    std::optional<ContextIndex> contexts_;
    std::vector<Outcome> outcomes_;
    std::vector<std::uint32_t> certain_; ///< By symbol: its outcome, if that is always the same.
    std::optional<Neighbours> neighbours_;
    std::vector<std::uint32_t> byNeighbours_; ///< The same by symbol, left neighbour and right neighbour.
    bool anyUndecided_ = false;
    FlatArray<std::uint32_t> choices_; ///< By module, if any symbol is undecided.
    std::vector<Chunk> chunks_;
};

} // namespace

void Pass::enforceBudget(std::size_t modules, std::size_t values, const Rule* culprit, bool unfinished) const {
    const bool tooLong = modules > budget.modules;
    const bool tooHeavy = values > budget.modules * valuesPerModuleLimit;
    if (!tooLong && !tooHeavy && work <= budget.work)
        return;
    const Program& program = *environment.program;
    const int step = environment.generation + (rules.phase() == Phase::Grow ? 1 : 0);
    const bool tooLarge = tooLong || tooHeavy;
    const std::uint64_t needed = tooLong ? modules : tooHeavy ? values : work;
    const std::uint64_t limit = tooLarge ? budget.modules * (tooLong ? 1 : valuesPerModuleLimit) : budget.work;
    const std::string cause =
        tooLarge ? fmt::format("step {} needs {}{} {}, and the limit is {}", step, unfinished ? "at least " : "",
                               withCommas(needed), tooLong ? "modules" : "parameters", withCommas(limit))
                 : fmt::format("by step {}, more modules are rewritten than the limit of {}", step, withCommas(limit));
    const std::string remedy = budget.isPreview ? " in the preview"
                                                : fmt::format("; use fewer steps, or raise the limit with {}",
                                                              tooLarge ? "--max-modules" : "--max-work");
    throw Fault(Diagnostic{.message = cause + remedy,
                           .place = locate(program.source, culprit ? culprit->range : program.axiomRange),
                           .excess = static_cast<double>(needed) / static_cast<double>(limit)});
}

Rewritten rewrite(const Word& word, const Pass& pass, Lineage* lineage) {
    return Rewriter(word, pass).run(lineage);
}

} // namespace sward::lsys
