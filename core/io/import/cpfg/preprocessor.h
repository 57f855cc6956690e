#pragma once

#include "core/io/import/cpfg/model.h"
#include "core/io/import/formula_reader.h"

#include <utility>

namespace sward::importing::cpfg {

/// The lexemes of a file as cpfg sees them after the C preprocessor, except that a macro which can be a constant or a
/// function is left standing in formulas. Comments and definitions are set aside as notes.
class Preprocessor : public FormulaReader {
public:
    Preprocessor(Job& job, std::uint32_t file, Names& names);

    const Lexeme& peek() override;

    /// A macro that is always written out.
    void predefine(std::string_view name, std::size_t number);
    /// The rest of the line, with its macros written out. Nothing at the end of the file.
    std::optional<std::pair<std::string, Spot>> takeLine();

protected:
    /// Whether a formula comes next, and not modules.
    void readFormulas(bool formulas) { inFormula_ = formulas; }
    virtual bool continuesLine() { return false; }
    std::vector<Item> takeNotes() { return std::exchange(notes_, {}); }
    /// Works out the values of the macros that no formula used.
    void settleMacros();

private:
    struct Definition {
        std::shared_ptr<Macro> macro;
        std::vector<Lexeme> body;
        bool isSettled = false;
        bool takesAnyArguments = false; ///< Its parameters stand in parentheses of their own.
    };
    struct Expansion {
        const Macro* macro;
        std::uint32_t outer;
    };
    using Arguments = std::vector<std::vector<Lexeme>>;

    std::optional<std::string> macroNamed(const Lexeme& name) override;
    Definition* definitionOf(const Lexeme& name);
    /// False if the name stays.
    bool expandAhead();
    /// Of the call that comes next, and how many lexemes that has. None if there is no '('.
    std::pair<Arguments, std::size_t> argumentsAhead();
    void settle(Definition& definition);
    bool isPlain(const std::vector<Lexeme>& argument, bool mayBeLong);

    void obey(const Lexeme& directive);
    std::vector<Lexeme> restOfDirective(std::string* remark = nullptr);
    void define(Spot spot);
    void include(Spot spot);
    bool holds(std::string_view directive, Spot spot);
    /// Up to the branch that holds; or, if one has, to the end of all.
    void skipBranches(bool oneHeld, Spot spot);

    Names& names_;
    std::map<std::string_view, Definition> definitions_;
    std::vector<Expansion> expansions_{{nullptr, 0}};
    std::deque<std::string> predefined_;
    std::vector<Item> notes_;
    std::size_t expanded_ = 0;
    bool inFormula_ = false;
    bool wasRedefined_ = false;
};

} // namespace sward::importing::cpfg
