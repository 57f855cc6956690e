#include "ui/rules/highlighting.h"

#include "core/lsystem/lexer.h"
#include "ui/theme/theme.h"

namespace sward::ui {
namespace {

RuleStyle styleOf(lsys::TokenKind kind) {
    using enum lsys::TokenKind;
    switch (kind) {
    case Keyword: return RuleStyle::Keyword;
    case Ignored: return RuleStyle::Comment;
    case Module: return RuleStyle::Module;
    case Command: return RuleStyle::Command;
    case Bracket: return RuleStyle::Bracket;
    case Wildcard:
    case Arrow:
    case Separator: return RuleStyle::Arrow;
    case Weight:
    case Number: return RuleStyle::Number;
    case Name: return RuleStyle::Name;
    case String: return RuleStyle::String;
    case Operator:
    case Punctuation: return RuleStyle::Punctuation;
    case Invalid: break;
    }
    return RuleStyle::Plain;
}

} // namespace

QColor colourOf(RuleStyle style) {
    switch (style) {
    case RuleStyle::Comment: return 0x7b868c;
    case RuleStyle::Keyword: return 0xc39ce8;
    case RuleStyle::Module: return 0xf0d58a;
    case RuleStyle::Command: return theme::accent;
    case RuleStyle::Bracket: return 0x6fc3e8;
    case RuleStyle::Arrow: return 0xf08fb0;
    case RuleStyle::Number: return 0xeba676;
    case RuleStyle::String: return 0x7fd4c0;
    case RuleStyle::Punctuation: return theme::dim;
    default: return theme::text;
    }
}

std::string stylesOf(std::string_view text) {
    std::string styles(text.size(), static_cast<char>(RuleStyle::Plain));
    const auto paint = [&](TextRange range, RuleStyle style) {
        std::fill(styles.begin() + range.begin, styles.begin() + range.end, static_cast<char>(style));
    };
    const lsys::LexedText lexed = lsys::lex(text);
    for (const lsys::Statement& statement : lexed.statements)
        for (const lsys::Token& token : statement.tokens)
            paint(token.range, styleOf(token.kind));
    for (const TextRange comment : lexed.source->comments())
        paint(comment, RuleStyle::Comment);
    return styles;
}

} // namespace sward::ui
