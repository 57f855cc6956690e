#include "core/plant/growth/apex.h"

#include <algorithm>

namespace sward {
namespace {

/// Adjacency list: for each symbol, the symbols one derivation step away.
using SymbolGraph = std::vector<std::vector<lsys::SymbolId>>;

std::vector<bool> reachableFrom(std::vector<lsys::SymbolId> pending, const SymbolGraph& graph) {
    std::vector<bool> reached(graph.size());
    while (!pending.empty()) {
        const lsys::SymbolId symbol = pending.back();
        pending.pop_back();
        if (!reached[symbol])
            pending.insert(pending.end(), graph[symbol].begin(), graph[symbol].end());
        reached[symbol] = true;
    }
    return reached;
}

/// Turns and colours do not count, nor does a stem that only subdivides, as in `F -> FF`.
bool addsModules(const lsys::Rule& rule, const lsys::Program& program) {
    std::vector<lsys::SymbolId> modules = rule.successor.symbols;
    const bool branches = std::ranges::count(modules, lsys::openBracket) > 0;
    std::erase_if(modules,
                  [&](lsys::SymbolId id) { return program.symbols[id].command && program.symbols[id].name != "F"; });
    return modules.size() > 1 && (branches || std::ranges::count(modules, rule.predecessor[0]) < std::ssize(modules));
}

} // namespace

std::vector<bool> findApices(const lsys::Program& program) {
    SymbolGraph successors(program.symbols.size());
    SymbolGraph predecessors(program.symbols.size());
    for (const lsys::Rule& rule : program.rules) {
        if (rule.phase > lsys::Phase::Decompose)
            continue;
        for (const lsys::SymbolId symbol : rule.successor.symbols) {
            successors[rule.predecessor[0]].push_back(symbol);
            predecessors[symbol].push_back(rule.predecessor[0]);
        }
    }
    std::vector<lsys::SymbolId> recursive;
    for (const lsys::Rule& rule : program.rules)
        if (rule.phase == lsys::Phase::Grow && addsModules(rule, program) &&
            reachableFrom(rule.successor.symbols, successors)[rule.predecessor[0]])
            recursive.push_back(rule.predecessor[0]);
    return reachableFrom(std::move(recursive), predecessors);
}

} // namespace sward
