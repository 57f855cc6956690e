#include "core/plant/growth/lineage.h"

#include "core/plant/growth/apex.h"

namespace sward {

ModuleIndex::ModuleIndex(const lsys::Word& word, const lsys::Program& program) : word_(word), starts_(word.size() + 1) {
    for (std::size_t module = 0; module < word.size(); ++module)
        starts_[module + 1] = starts_[module] + program.arities[word.symbols[module]];
}

// The bud of a module of the axiom is the last one on the rest of its branch that has a growth rule.
Lineage::Lineage(const lsys::Word& axiom, const lsys::Program& program)
    : apices_(findApices(program)), modules_(axiom.size()) {
    std::vector<bool> grows(program.symbols.size());
    for (const lsys::Rule& rule : program.rules)
        if (rule.phase == lsys::Phase::Grow)
            grows[rule.predecessor[0]] = true;
    const ModuleIndex index(axiom, program);
    std::vector<std::uint32_t> buds{none}; // One for each open branch.
    for (std::size_t module = axiom.size(); module-- > 0;) {
        const lsys::SymbolId symbol = axiom.symbols[module];
        if (symbol == lsys::closeBracket) {
            buds.push_back(none);
        } else if (symbol == lsys::openBracket && buds.size() > 1) {
            buds.end()[-2] = buds.end()[-2] == none ? buds.back() : buds.end()[-2];
            buds.pop_back();
        } else if (buds.back() == none && grows[symbol]) {
            buds.back() = addAncestor(symbol, index.valuesOf(module));
        }
        modules_[module] = {axiom.keyAt(module), buds.back()};
    }
}

Lineage Lineage::advance(const lsys::Word& before, std::span<const lsys::Splice> splices,
                         const lsys::ModuleMap& moduleMap, const lsys::Word& after,
                         const lsys::Program& program) const {
    Lineage next;
    next.apices_ = apices_;
    next.modules_.resize(after.size());
    std::vector<std::uint32_t> carried(ancestors_.size(), none);
    const auto carry = [&](std::uint32_t index) {
        if (index != none && carried[index] == none) {
            const auto symbol = static_cast<lsys::SymbolId>(ancestors_[index]);
            carried[index] =
                next.addAncestor(symbol, std::span(ancestors_).subspan(index + 1, program.arities[symbol]));
        }
        return index == none ? none : carried[index];
    };
    const ModuleIndex oldIndex(before, program);
    const ModuleIndex newIndex(after, program);
    for (std::uint32_t origin = 0; origin < before.size(); ++origin) {
        const std::uint32_t first = moduleMap.first[origin];
        const auto successors = std::span(after.symbols).subspan(first, moduleMap.first[origin + 1] - first);
        Entry old = modules_[origin];
        lsys::SymbolId symbol = before.symbols[origin];
        std::span<const double> values = oldIndex.valuesOf(origin);
        bool isBud = false;
        if (!splices.empty() && splices.front().begin == origin) {
            // A stump ends in a bracketed bud, or is a single module.
            const lsys::Word& stump = splices.front().replacement;
            splices = splices.subspan(1);
            if (stump.size() == 0)
                continue;
            isBud = stump.size() > 1;
            symbol = stump.symbols.end()[isBud ? -2 : -1];
            values = std::span(stump.values).last(program.arities[symbol]);
            old = {stump.keyAt(0), old.bud};
        }
        const auto heir = isBud                    ? successors.end()
                          : successors.size() == 1 ? successors.begin()
                                                   : std::ranges::find(successors, symbol);
        // A module that only ages or subdivides is not a bud.
        isBud = isBud || (successors.size() > 1 && std::ranges::count(successors, symbol) < std::ssize(successors));
        const std::uint32_t bud = isBud ? next.addAncestor(symbol, values) : carry(successors.empty() ? none : old.bud);
        for (std::size_t module = first; module < first + successors.size(); ++module)
            next.modules_[module] = {after.keyAt(module), bud};
        if (heir == successors.end())
            continue;
        const std::size_t module = first + static_cast<std::size_t>(heir - successors.begin());
        const bool isUnchanged = *heir == symbol && std::ranges::equal(newIndex.valuesOf(module), values);
        // A fruit at the end of a shoot must not start again as that shoot's apex.
        const bool keepsFirstForm = old.firstForm != none || isUnchanged || apices_[symbol];
        next.modules_[module] = {old.id, bud, keepsFirstForm ? carry(old.firstForm) : next.addAncestor(symbol, values)};
    }
    return next;
}

std::optional<std::uint32_t> Lineage::findId(std::uint64_t id) const {
    const auto found = std::ranges::find(modules_, id, &Entry::id);
    return found == modules_.end() ? std::nullopt : std::optional(static_cast<std::uint32_t>(found - modules_.begin()));
}

std::uint32_t Lineage::addAncestor(lsys::SymbolId symbol, std::span<const double> values) {
    const auto index = static_cast<std::uint32_t>(ancestors_.size());
    ancestors_.push_back(symbol);
    ancestors_.insert(ancestors_.end(), values.begin(), values.end());
    return index;
}

lsys::Word Lineage::ancestorAt(std::uint32_t index, const lsys::Program& program) const {
    if (index == none)
        return {};
    const auto symbol = static_cast<lsys::SymbolId>(ancestors_[index]);
    const auto values = std::span(ancestors_).subspan(index + 1, program.arities[symbol]);
    return {{symbol}, {values.begin(), values.end()}};
}

} // namespace sward
