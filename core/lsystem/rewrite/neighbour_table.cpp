#include "core/lsystem/rewrite/neighbour_table.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <numeric>

namespace sward::lsys {
namespace {

/// The first rule that the two neighbours do not exclude, or null; and false if it still needs a full match.
std::pair<const Rule*, bool> matchByNeighbours(std::span<const Rule* const> candidates, std::size_t left,
                                               std::size_t right) {
    for (const Rule* rule : candidates) {
        const bool checksRight = !rule->right.empty() && rule->predecessor.size() == 1 && rule->right[0] > closeBracket;
        if ((!rule->left.empty() && rule->left.back() != left) || (checksRight && rule->right[0] != right))
            continue;
        return {rule, rule->left.size() <= 1 && rule->right.size() == (checksRight ? 1U : 0U) &&
                          rule->predecessor.size() == 1 && !rule->condition && !rule->weight && !rule->hasBlocks()};
    }
    return {nullptr, true};
}

/// What passing a symbol does to a scan. These are masks, since branches on brackets would be mispredicted.
struct ScanStep {
    unsigned keepsLast = 0;
    unsigned restoresOuter = 0;
    unsigned becomes = 0;
    int depthChange = 0;
};

std::vector<ScanStep> scanStepsOf(const Program& program, bool isBackward) {
    std::vector<ScanStep> steps;
    for (const Symbol& symbol : program.symbols)
        steps.push_back(symbol.isVisibleToContexts ? ScanStep{.becomes = static_cast<unsigned>(steps.size())}
                                                   : ScanStep{.keepsLast = ~0U});
    steps[isBackward ? openBracket : closeBracket] = {.restoresOuter = ~0U, .depthChange = -1};
    steps[isBackward ? closeBracket : openBracket] =
        isBackward ? ScanStep{.becomes = closeBracket, .depthChange = 1} : ScanStep{.keepsLast = ~0U, .depthChange = 1};
    return steps;
}

/// What scanning a chunk does to the stack that holds the last visible symbol of each open branch.
struct StackChange {
    std::size_t popped = 0;
    std::vector<SymbolId> pushed;
};

/// Finds the nearest visible symbol on one side of each module of a chunk. The value `steps.size() + n` stands for the
/// entry that is `n` below the top of the stack before the chunk.
class ChunkScan {
public:
    /// `stack` has room for an entry for each module, on each side of its middle.
    ChunkScan(std::span<const ScanStep> steps, std::span<SymbolId> stack)
        : steps_(steps.data()), start_(&stack[stack.size() / 2]), last_(static_cast<unsigned>(steps.size())) {
        SymbolId* const slots = stack.data();
        const std::size_t below = stack.size() / 2;
#pragma omp simd
        for (std::size_t slot = 0; slot < below; ++slot)
            slots[slot] = static_cast<SymbolId>(steps.size() + below - slot);
    }

    /// Returns the module's neighbour.
    SymbolId pass(SymbolId symbol) {
        const ScanStep& step = steps_[symbol];
        const SymbolId neighbour = *top_ = static_cast<SymbolId>(last_);
        last_ = (last_ & step.keepsLast) | (top_[-1] & step.restoresOuter) | step.becomes;
        top_ += step.depthChange;
        lowest_ = std::min(lowest_, top_);
        return neighbour;
    }

    StackChange finish() const {
        *top_ = static_cast<SymbolId>(last_);
        return {static_cast<std::size_t>(start_ - lowest_) + 1, {lowest_, top_ + 1}};
    }

private:
    const ScanStep* steps_;
    SymbolId* start_;
    SymbolId* top_ = start_;
    SymbolId* lowest_ = start_;
    unsigned last_;
};

/// Applies the change, and returns the symbol that each value in that chunk stands for.
std::vector<SymbolId> applyChange(const StackChange& change, std::size_t alphabetSize, std::vector<SymbolId>& stack) {
    std::vector<SymbolId> resolvedSymbols(alphabetSize + change.popped);
    std::iota(resolvedSymbols.data(), &resolvedSymbols[alphabetSize], SymbolId{0});
    std::copy_n(stack.rbegin(), change.popped, &resolvedSymbols[alphabetSize]);
    stack.resize(stack.size() - change.popped);
    for (const SymbolId value : change.pushed)
        stack.push_back(resolvedSymbols[value]);
    return resolvedSymbols;
}

} // namespace

bool NeighbourTable::suits(const Word& word, const Program& program) {
    const std::size_t count = program.symbols.size();
    const ContextOptions& options = program.contexts;
    return count <= 32 && count * count * count <= word.size() && !options.ring && !options.enter && !options.leave;
}

NeighbourTable::NeighbourTable(const Word& word, const Program& program, const RuleSet& rules,
                               const std::function<std::uint32_t(const Rule*, SymbolId)>& choiceOf)
    : word_(word), alphabetSize_(program.symbols.size()) {
    const std::size_t pairs = alphabetSize_ * alphabetSize_;
    choices_.reserve(alphabetSize_ * pairs);
    for (std::size_t index = 0; index < alphabetSize_; ++index) {
        const auto symbol = static_cast<SymbolId>(index);
        const bool varies = std::ranges::any_of(rules.rulesFor(symbol), &Rule::isContextSensitive);
        for (std::size_t pair = 0; pair < (varies ? pairs : 1); ++pair) {
            const auto [rule, isFinal] =
                matchByNeighbours(rules.rulesFor(symbol), pair / alphabetSize_, pair % alphabetSize_);
            choices_.insert(choices_.end(), varies ? 1 : pairs, isFinal ? choiceOf(rule, symbol) : undecided);
            decidesAll_ =
                decidesAll_ && isFinal && !(rule && rule->isContextSensitive() && rule->successor.valueCount > 0);
        }
    }

    const std::size_t chunks = (word.size() + modulesPerChunk - 1) / modulesPerChunk;
    const std::array steps{scanStepsOf(program, false), scanStepsOf(program, true)};
    std::vector<std::array<StackChange, 2>> changes(chunks);
    sides_ = {Side{FlatArray<SymbolId>(word.size()), std::vector<std::vector<SymbolId>>(chunks)},
              Side{FlatArray<SymbolId>(word.size()), std::vector<std::vector<SymbolId>>(chunks)}};
    parallelFor(chunks, [&](std::size_t chunk) {
        const std::size_t begin = chunk * modulesPerChunk;
        const auto symbols = std::span(word.symbols).subspan(begin, std::min(modulesPerChunk, word.size() - begin));
        FlatArray<SymbolId> stacks(2 * (2 * symbols.size() + 1));
        ChunkScan forward(steps[0], std::span(stacks).first(stacks.size() / 2));
        ChunkScan backward(steps[1], std::span(stacks).last(stacks.size() / 2));
        SymbolId* const left = &sides_[0].neighbours[begin];
        SymbolId* const right = &sides_[1].neighbours[begin];
        // Each step of a scan waits for the last, so the processor runs two in the time of one.
        for (std::size_t module = 0, mirrored = symbols.size(); mirrored-- > 0; ++module) {
            left[module] = forward.pass(symbols[module]);
            right[mirrored] = backward.pass(symbols[mirrored]);
        }
        changes[chunk] = {forward.finish(), backward.finish()};
    });
    for (std::size_t side = 0; side < 2; ++side) {
        std::vector<SymbolId> stack{closeBracket};
        for (std::size_t count = 0; count < chunks; ++count) {
            const std::size_t chunk = side == 0 ? count : chunks - 1 - count;
            sides_[side].resolvedSymbols[chunk] = applyChange(changes[chunk][side], alphabetSize_, stack);
        }
    }
}

void NeighbourTable::lookUp(std::size_t chunk, std::uint32_t* choices) const {
    const SymbolId* const left = sides_[0].resolvedSymbols[chunk].data();
    const SymbolId* const right = sides_[1].resolvedSymbols[chunk].data();
    const std::size_t end = std::min((chunk + 1) * modulesPerChunk, word_.size());
    for (std::size_t module = chunk * modulesPerChunk; module < end; ++module)
        choices[module] =
            choices_[(word_.symbols[module] * alphabetSize_ + left[sides_[0].neighbours[module]]) * alphabetSize_ +
                     right[sides_[1].neighbours[module]]];
}

} // namespace sward::lsys
