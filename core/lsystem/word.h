#pragma once

#include "core/base/flat_array.h"
#include "core/lsystem/program.h"

#include <functional>

namespace sward::lsys {

/// A string of modules as flat arrays: 2 bytes a module, 8 a parameter, and 8 more if the rules are random.
struct Word {
    FlatArray<SymbolId> symbols;
    FlatArray<double> values;      ///< The parameters of all modules, in order.
    FlatArray<std::uint64_t> keys; ///< Each module's identity; empty unless the rules draw random numbers.

    std::size_t size() const { return symbols.size(); }
    std::size_t bytes() const {
        return symbols.size() * sizeof(SymbolId) + (values.size() + keys.size()) * sizeof(double);
    }
    std::uint64_t keyAt(std::size_t module) const { return keys.empty() ? 0 : keys[module]; }

    bool operator==(const Word&) const = default;
};

/// What became of each module of a word.
struct Lineage {
    /// Module i turned into the modules from `first[i]` up to `first[i + 1]`.
    FlatArray<std::uint32_t> first;

    /// In rising order, the modules that one rule replaced together with the module before them.
    std::vector<std::uint32_t> absorbed;

    /// Follows the modules on through a later rewriting.
    void extend(const Lineage& later) {
        for (std::uint32_t& module : first)
            module = later.first[module];
    }
};

/// Hands the word's text to `write`, a part at a time.
void print(const Word& word, const Program& program, const std::function<void(std::string_view)>& write);

} // namespace sward::lsys
