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

/// The value `steps.size() + n` stands for the entry that is `n` below the top of the stack before the chunk.
StackChange scanChunk(std::span<const SymbolId> symbols, std::span<const ScanStep> steps, bool isBackward,
                      SymbolId* neighbours) {
    FlatArray<SymbolId> stack(2 * modulesPerChunk + 1);
    SymbolId* const start = stack.data() + modulesPerChunk;
    const auto firstOuter = static_cast<SymbolId>(steps.size());
    for (SymbolId slot = 0; slot < modulesPerChunk; ++slot)
        stack[slot] = static_cast<SymbolId>(firstOuter + modulesPerChunk - slot);
    SymbolId* top = start;
    SymbolId* lowest = start;
    unsigned last = firstOuter;
    const std::ptrdiff_t stride = isBackward ? -1 : 1;
    const std::ptrdiff_t end = isBackward ? -1 : std::ssize(symbols);
    for (std::ptrdiff_t module = isBackward ? std::ssize(symbols) - 1 : 0; module != end; module += stride) {
        const ScanStep& step = steps[symbols.data()[module]];
        neighbours[module] = *top = static_cast<SymbolId>(last);
        last = (last & step.keepsLast) | (top[-1] & step.restoresOuter) | step.becomes;
        top += step.depthChange;
        lowest = std::min(lowest, top);
    }
    *top = static_cast<SymbolId>(last);
    return {static_cast<std::size_t>(start - lowest) + 1, {lowest, top + 1}};
}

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
    return count <= 32 && count * count * count <= 4 * word.size() && !options.ring && !options.enter && !options.leave;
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
    parallelFor(2 * chunks, [&](std::size_t task) {
        const std::size_t chunk = task / 2;
        const std::size_t side = task % 2;
        const std::size_t begin = chunk * modulesPerChunk;
        const auto symbols = std::span(word.symbols).subspan(begin, std::min(modulesPerChunk, word.size() - begin));
        changes[chunk][side] = scanChunk(symbols, steps[side], side == 1, &sides_[side].neighbours[begin]);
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
