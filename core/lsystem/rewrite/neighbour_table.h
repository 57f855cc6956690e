#pragma once

#include "core/lsystem/rewrite/rule_chooser.h"

namespace sward::lsys {

/// The rewriter works on this many modules at a time.
inline constexpr std::size_t modulesPerChunk = 4096;

/// For a small alphabet, the choice of a rule as a table of a module's symbol and those of its two neighbours.
class NeighbourTable {
public:
    /// The choice for a module that needs a full match.
    static constexpr std::uint32_t undecided = std::numeric_limits<std::uint32_t>::max();

    /// False if the table would cost more than it saves, or if the contexts are not plain.
    static bool suits(const Word& word, const Program& program);

    /// `choiceOf` numbers the outcomes. Its rule is null if none matches.
    NeighbourTable(const Word& word, const Program& program, const RuleSet& rules,
                   const std::function<std::uint32_t(const Rule*, SymbolId)>& choiceOf);

    /// True if no module is undecided, and no successor needs the parameters of a context.
    bool decidesAll() const { return decidesAll_; }
    /// Writes a choice for each module of the chunk, at its index in the word.
    void lookUp(std::size_t chunk, std::uint32_t* choices) const;

private:
    /// The nearest visible symbol on one side of each module, or `closeBracket` if there is none.
    struct Side {
        /// Chunks are scanned on their own, so a value past the alphabet stands for a symbol in an earlier one.
        FlatArray<SymbolId> neighbours;
        /// For each chunk, the symbol that each of those values stands for.
        std::vector<std::vector<SymbolId>> resolvedSymbols;
    };

    const Word& word_;
    std::size_t alphabetSize_;
    std::array<Side, 2> sides_;          ///< Left, then right.
    std::vector<std::uint32_t> choices_; ///< Indexed by symbol, left neighbour and right neighbour.
    bool decidesAll_ = true;
};

} // namespace sward::lsys
