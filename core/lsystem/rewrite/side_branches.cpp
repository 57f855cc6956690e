#include "core/lsystem/rewrite/side_branches.h"

#include "core/base/parallel.h"
#include "core/lsystem/turtle/turtle_commands.h"

namespace sward::lsys {
namespace {

constexpr std::uint32_t minBranchModules = 24;
constexpr std::uint32_t maxBranchModules = 8192;

/// What the turtle does for a run of modules. The sums may wrap, since only their differences within a branch are used.
struct Tally {
    std::uint32_t values = 0;
    std::uint32_t nodes = 0;
    std::uint32_t sideEffects = 0;

    void operator+=(const Tally& other) {
        values += other.values;
        nodes += other.nodes;
        sideEffects += other.sideEffects;
    }
};

std::vector<Tally> tallySymbols(const Program& program) {
    std::vector<Tally> tallies;
    for (const Symbol& symbol : program.symbols) {
        const std::optional<unsigned> nodes = symbol.hasDrawRule ? std::nullopt
                                              : symbol.command   ? symbol.command->nodes
                                                                 : std::optional(symbol.organ ? 1U : 0U);
        tallies.push_back({program.arities[tallies.size()], nodes.value_or(0), nodes ? 0U : 1U});
    }
    return tallies;
}

std::vector<Tally> tallyModules(const Word& interpreted, const ModuleMap& moduleMap, std::span<const Tally> bySymbol) {
    std::vector<Tally> tallies(moduleMap.first.size() - 1);
    const auto tallyRange = [&](std::size_t begin, std::size_t end) {
        for (std::size_t module = begin; module < end; ++module) {
            Tally sum;
            for (std::size_t index = moduleMap.first[module]; index < moduleMap.first[module + 1]; ++index)
                sum += bySymbol[interpreted.symbols[index]];
            tallies[module] = sum;
        }
    };
    parallelRanges(tallies.size(), tallyRange, 1024);
    return tallies;
}

} // namespace

std::vector<SideBranch> findSideBranches(const Word& word, const Word& interpreted, const ModuleMap* moduleMap,
                                         const Program& program) {
    if (interpreted.size() < std::size_t{2} * maxBranchModules ||
        interpreted.values.size() > std::numeric_limits<std::uint32_t>::max())
        return {};
    const std::vector<Tally> bySymbol = tallySymbols(program);
    const std::vector<Tally> byModule =
        moduleMap ? tallyModules(interpreted, *moduleMap, bySymbol) : std::vector<Tally>();
    const auto interpretedIndexOf = [&](std::uint32_t module) { return moduleMap ? moduleMap->first[module] : module; };

    std::vector<SideBranch> branches;
    std::vector<std::pair<std::uint32_t, Tally>> open;
    Tally sum;
    for (std::uint32_t module = 0; module < word.size(); ++module) {
        const SymbolId symbol = word.symbols[module];
        if (symbol <= closeBracket && interpretedIndexOf(module + 1) != interpretedIndexOf(module) + 1)
            return {};
        if (symbol == closeBracket) {
            const auto [begin, before] = open.back();
            open.pop_back();
            const std::uint32_t size = interpretedIndexOf(module) - interpretedIndexOf(begin);
            if (size >= minBranchModules && size <= maxBranchModules && sum.sideEffects == before.sideEffects) {
                while (!branches.empty() && branches.back().begin > begin)
                    branches.pop_back();
                branches.push_back({begin, module, before.values, sum.values, sum.nodes - before.nodes});
            }
        }
        sum += moduleMap ? byModule[module] : bySymbol[symbol];
        if (symbol == openBracket)
            open.emplace_back(module + 1, sum);
    }
    return branches;
}

} // namespace sward::lsys
