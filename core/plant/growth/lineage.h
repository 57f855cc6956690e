#pragma once

#include "core/lsystem/rewrite/word.h"

namespace sward {

/// Random access to the parameters of a word's modules.
class ModuleIndex {
public:
    /// `word` must outlive the index.
    ModuleIndex(const lsys::Word& word, const lsys::Program& program);

    std::span<const double> valuesOf(std::size_t module) const {
        return std::span(word_.values).subspan(starts_[module], starts_[module + 1] - starts_[module]);
    }
    /// The module as a word of its own, without a key.
    lsys::Word extract(std::size_t module) const {
        return {{word_.symbols[module]}, {valuesOf(module).begin(), valuesOf(module).end()}};
    }

private:
    const lsys::Word& word_;
    std::vector<std::uint32_t> starts_;
};

/// What each module of a word descends from. It is carried from step to step, so that a cut needs no earlier word.
class Lineage {
public:
    Lineage() = default;
    Lineage(const lsys::Word& axiom, const lsys::Program& program);

    /// The lineage of `after`, which was rewritten from `before` and its `splices`.
    Lineage advance(const lsys::Word& before, std::span<const lsys::Splice> splices, const lsys::ModuleMap& moduleMap,
                    const lsys::Word& after, const lsys::Program& program) const;

    std::size_t bytes() const { return std::span(modules_).size_bytes() + std::span(ancestors_).size_bytes(); }

    /// Unlike its key, a module keeps this while it ages, changes into one other module, or puts out others beside it.
    std::uint64_t idOf(std::size_t module) const { return modules_[module].id; }
    std::optional<std::uint32_t> findId(std::uint64_t id) const;
    /// The bud that grew the module's shoot, with its parameters at that time. Empty if there is none.
    lsys::Word budOf(std::size_t module, const lsys::Program& program) const {
        return ancestorAt(modules_[module].bud, program);
    }
    /// The module as it was when it got its id or, if later, when it stopped being an apex. Empty if it is unchanged.
    lsys::Word firstFormOf(std::size_t module, const lsys::Program& program) const {
        return ancestorAt(modules_[module].firstForm, program);
    }

private:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

    struct Entry {
        std::uint64_t id = 0;
        std::uint32_t bud = none; ///< This and `firstForm` index `ancestors_`.
        std::uint32_t firstForm = none;
    };

    std::uint32_t addAncestor(lsys::SymbolId symbol, std::span<const double> values);
    lsys::Word ancestorAt(std::uint32_t index, const lsys::Program& program) const;

    std::vector<bool> apices_; ///< Indexed by symbol.
    std::vector<Entry> modules_;
    std::vector<double> ancestors_; ///< Each is a symbol, followed by its parameters.
};

} // namespace sward
