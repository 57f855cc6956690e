#pragma once

#include "core/lsystem/lexer.h"
#include "core/lsystem/program.h"

namespace sward::lsys {

/// `#define a (1 + 2)` is a constant, and `#define a(x) x + 2` a function.
bool declaresFunction(const Statement& statement);

/// Reads through one statement's tokens. What is not as expected is thrown as a `Fault`.
class TokenCursor {
public:
    TokenCursor(const Statement& statement, const Program& program, Diagnostics& diagnostics);

    bool atEnd() const { return next_ == statement_.tokens.size(); }

    /// At the end of the statement, an empty token.
    const Token& peek(std::size_t ahead = 0) const;
    const Token& take();

    /// From the start of `first` to the end of the last token taken.
    TextRange rangeFrom(const Token& first) const;

    bool accept(TokenKind kind, std::string_view text = {});

    /// Takes an operator or a punctuation mark.
    bool accept(std::string_view text);
    void expect(std::string_view text);
    const Token& expect(TokenKind kind, std::string_view description);
    void expectClose(const Token& open);
    void expectEnd() const;

    /// What stands between its quotes, as it was typed.
    std::string_view expectString(std::string_view description);
    /// A number with an optional sign.
    double expectNumber();

    Fault fault(const Token& token, std::string message) const;
    Fault unexpected(std::string_view wanted) const;
    /// For an error after which the rest of the statement can still be read.
    void report(const Fault& fault);

private:
    const Statement& statement_;
    const Program& program_;
    Diagnostics& diagnostics_;
    std::size_t reported_ = 0;
    Token end_;
    std::size_t next_ = 0;
};

} // namespace sward::lsys
