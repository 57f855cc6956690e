#pragma once

#include "core/lsystem/lexer.h"

#include <map>

namespace sward::authoring {

/// What a stretch of rule text means.
enum class Role : std::uint8_t {
    Plain,
    Comment,
    Keyword,
    Module,
    Command,
    Organ,
    Context, ///< A module that a rule looks at, and leaves as it is.
    Bracket,
    Arrow,
    Number,
    String,
    Punctuation,
    Parameter, ///< Of a rule or a function.
    Constant,  ///< A param, a `let` or a material.
    Variable,
    Function,
    Given, ///< A value that the language gives, such as `generation`.
    Option,
    Count
};

/// Rule text as the parser's own lexer reads it, for the editor. Unlike a `Program`, it exists while there are errors.
class Reading {
public:
    using Locals = std::vector<std::string_view>;

    explicit Reading(std::string text);

    const std::string& text() const { return text_; }
    const std::vector<lsys::Statement>& statements() const { return lexed_.statements; }
    const std::vector<TextRange>& comments() const { return lexed_.source->comments(); }

    /// The statement that a cursor is in, or behind on the same line. Null if there is none.
    const lsys::Statement* statementAt(std::uint32_t position) const;
    /// The token that holds the byte; null between tokens.
    const lsys::Token* tokenAt(std::uint32_t position) const;

    /// Of params, constants, variables, functions, curves and materials by name, and of organs as `~name`.
    const std::map<std::string, const lsys::Statement*, std::less<>>& declarations() const { return declarations_; }
    /// The comment behind a statement, without its `#`.
    std::string_view remarkOn(const lsys::Statement& statement) const;

    static Locals localsOf(const lsys::Statement& statement);

    Role roleOf(const lsys::Token& token, const lsys::Statement& statement, const Locals& locals) const;

private:
    Role roleOfName(const lsys::Token& token, const lsys::Statement& statement, const Locals& locals) const;

    std::string text_;
    lsys::LexedText lexed_;
    std::map<std::string, const lsys::Statement*, std::less<>> declarations_;
};

} // namespace sward::authoring
