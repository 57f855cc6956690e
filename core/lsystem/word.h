#pragma once

#include "core/base/flat_array.h"
#include "core/lsystem/program.h"

#include <algorithm>
#include <functional>
#include <span>

namespace sward::lsys {

/// A string of modules as flat arrays: 2 bytes a module, 8 a parameter, and 8 more if the rules are random.
struct Word {
    FlatArray<SymbolId> symbols;
    FlatArray<double> values;      ///< The parameters of all modules, in order.
    FlatArray<std::uint64_t> keys; ///< Each module's identity; empty unless something needs it.

    std::size_t size() const { return symbols.size(); }
    std::size_t bytes() const {
        return symbols.size() * sizeof(SymbolId) + (values.size() + keys.size()) * sizeof(double);
    }
    std::uint64_t keyAt(std::size_t module) const { return keys.empty() ? 0 : keys[module]; }

    bool isBracket(std::size_t module) const { return symbols[module] <= closeBracket; }
    /// The bracket that closes the module's branch, or the end of the word.
    std::uint32_t endOfBranch(std::uint32_t module) const {
        for (int open = 0; module < size(); ++module)
            if (open +=
                static_cast<int>(symbols[module] == openBracket) - static_cast<int>(symbols[module] == closeBracket);
                open < 0)
                break;
        return module;
    }

    /// The key is kept only if the word that the module is meant for has keys.
    void append(SymbolId symbol, std::span<const double> parameters, const Word& meantFor, std::uint64_t key) {
        symbols.push_back(symbol);
        values.insert(values.end(), parameters.begin(), parameters.end());
        if (!meantFor.keys.empty())
            keys.push_back(key);
    }

    bool operator==(const Word&) const = default;
};

/// What takes the place of a run of modules.
struct Splice {
    std::uint32_t begin;
    std::uint32_t end;
    Word replacement;
};

/// What became of each module of a word.
struct Lineage {
    /// Module i turned into the modules from `first[i]` up to `first[i + 1]`.
    FlatArray<std::uint32_t> first;

    /// In rising order, the modules that one rule replaced together with the module before them.
    std::vector<std::uint32_t> absorbed;

    /// The old module that became `module`.
    std::uint32_t originOf(std::uint32_t module) const {
        return static_cast<std::uint32_t>(std::ranges::upper_bound(first, module) - first.begin() - 1);
    }

    /// Follows the modules on through a later rewriting.
    void extend(const Lineage& later) {
        for (std::uint32_t& module : first)
            module = later.first[module];
    }
};

/// Writes the modules of a word as text that reads back as the same modules.
class WordPrinter {
public:
    WordPrinter(const Word& word, const Program& program);

    /// `values` are the module's own parameters.
    void append(std::string& text, std::size_t module, const double* values) const;

private:
    const Word& word_;
    const Program& program_;
    std::vector<bool> mayMerge_; ///< By symbol.
};

/// Hands the word's text to `write`, a part at a time.
void print(const Word& word, const Program& program, const std::function<void(std::string_view)>& write);

} // namespace sward::lsys
