#pragma once

#include "core/lsystem/derivation.h"

#include <memory>

namespace sward::study {

/// A word broken into lines. Only the breaks are stored, so any line of millions is at hand at once.
class WordSheet {
public:
    struct Cell {
        std::uint32_t module;
        const lsys::Symbol* symbol;
        std::size_t column;
        std::string text;
    };

    WordSheet(std::shared_ptr<const lsys::Program> program, std::shared_ptr<const lsys::Derivation> derivation,
              std::size_t columns, const std::stop_token& stop = {});

    int step() const { return derivation_->generation; }
    std::size_t modules() const { return derivation_->word.size(); }
    std::size_t lines() const { return starts_.size() - 1; }
    std::vector<Cell> line(std::size_t index) const;
    /// As `sward derive` prints it.
    std::string text() const;

private:
    struct Start {
        std::uint32_t module;
        std::uint32_t value;
    };

    std::shared_ptr<const lsys::Program> program_;
    std::shared_ptr<const lsys::Derivation> derivation_;
    lsys::WordPrinter printer_;
    std::vector<Start> starts_; ///< Of each line, and the end of the last.
};

} // namespace sward::study
