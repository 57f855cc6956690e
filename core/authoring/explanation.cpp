#include "core/authoring/explanation.h"

#include "core/lsystem/appearance_parser.h"
#include "core/lsystem/commands.h"
#include "core/lsystem/machine.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace sward::authoring {
namespace {

using namespace lsys;

constexpr auto partsOfARule = std::to_array<Help>({
    {"<", "Before it stands the left context: what must lie toward the root"},
    {">", "After it stands the right context: what must follow on the same axis"},
    {":", "Before the arrow it starts a condition; after the successor, a weight"},
    {"*", "Nothing: any context, a true condition, or an empty successor"},
    {"@]", "The exact end of a branch: nothing that contexts see may come before it"},
});

Explanation spelled(const Help& help) {
    return {std::string(help.usage), std::string(help.meaning)};
}

std::optional<Explanation> lookUp(std::span<const Help> rows, std::string_view name) {
    const auto found = std::ranges::find(rows, name, &Help::usage);
    return found == rows.end() ? std::nullopt : std::optional(spelled(*found));
}

std::optional<Explanation> ofDeclaration(const Reading& reading, std::string_view name) {
    const auto found = reading.declarations().find(name);
    if (found == reading.declarations().end())
        return std::nullopt;
    return Explanation{fmt::format("{:.200}", found->second->text), std::string(reading.remarkOn(*found->second))};
}

Explanation ofModule(const Reading& reading, std::string_view name) {
    constexpr std::size_t mostLines = 12;
    std::vector<int> lines;
    for (const Statement& statement : reading.statements())
        if (lines.size() < mostLines && std::ranges::any_of(statement.tokens, [&](const Token& token) {
                return token.part == RulePart::Predecessor && token.kind == TokenKind::Module && token.text == name;
            }))
            lines.push_back(locate(reading.text(), statement.range).line);
    if (lines.empty())
        return {std::string(name), "A module that no rule rewrites, and that draws nothing"};
    return {std::string(name),
            fmt::format("A module, rewritten on line{} {}", lines.size() > 1 ? "s" : "", fmt::join(lines, ", "))};
}

std::optional<Explanation> ofName(const Reading& reading, std::string_view name) {
    if (auto declared = ofDeclaration(reading, name))
        return declared;
    if (const auto builtin = std::ranges::find(builtins(), name, &Builtin::name); builtin != builtins().end())
        return spelled(builtin->help);
    return lookUp(name.starts_with("here.") ? std::span<const Help>(hereNames) : givenNames, name);
}

} // namespace

std::optional<Explanation> explain(const Reading& reading, std::uint32_t position) {
    const Token* token = reading.tokenAt(position);
    if (!token)
        return std::nullopt;
    const Statement& statement = *reading.statementAt(position);
    if (token->kind == TokenKind::Arrow)
        return spelled(
            {"left < predecessor > right : condition -> successor : weight",
             "The first rule that matches replaces the module. Contexts, condition and weight can be left out"});
    if (const Command* command = findCommand(token->text);
        command && (token->kind == TokenKind::Command || token->kind == TokenKind::Bracket))
        return spelled(command->help);

    switch (reading.roleOf(*token, statement, Reading::localsOf(statement))) {
    case Role::Keyword:
        if (token != statement.tokens.data())
            return lookUp(blockWords(), token->text);
        return spelled(std::ranges::find(keywordHelp(), statement.kind, &KeywordHelp::kind)->help);
    case Role::Bracket:
    case Role::Arrow: return lookUp(partsOfARule, token->text);
    case Role::Module:
    case Role::Context: return ofModule(reading, token->text);
    case Role::Organ: {
        const std::string name = (namesOrgan(token->text) ? "" : "~") + std::string(token->text);
        const std::optional<Explanation> declared = ofDeclaration(reading, name);
        return Explanation{name + "(scale)",
                           declared ? "Draws the " + declared->usage : "Draws a built-in organ, 1 m long at scale 1"};
    }
    case Role::Parameter: return Explanation{std::string(token->text), "A parameter of this statement"};
    case Role::Option: return lookUp(optionHelp(statement.kind == StatementKind::Organ), token->text);
    case Role::Constant:
    case Role::Variable:
    case Role::Function:
    case Role::Given: return ofName(reading, token->text);
    case Role::Number: return Explanation{std::string(token->text), "Alt-drag to change it, finely with Shift"};
    default: return std::nullopt;
    }
}

} // namespace sward::authoring
