#pragma once

#include <QColor>
#include <string>
#include <string_view>

namespace sward::ui {

/// Scintilla's style numbers.
enum class RuleStyle : char {
    Plain,
    Comment,
    Keyword,
    Module,
    Command,
    Bracket,
    Arrow,
    Number,
    Name,
    String,
    Punctuation,
    Count
};

QColor colourOf(RuleStyle style);

/// A `RuleStyle` for each byte of `text`, from the parser's own lexer.
std::string stylesOf(std::string_view text);

} // namespace sward::ui
