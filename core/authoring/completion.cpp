#include "core/authoring/completion.h"

#include "core/lsystem/appearance_parser.h"
#include "core/lsystem/commands.h"
#include "core/lsystem/machine.h"
#include "core/lsystem/scanning.h"
#include "core/lsystem/token_cursor.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sward::authoring {
namespace {

using namespace lsys;
using Candidates = std::vector<Candidate>;

void offer(Candidates& candidates, std::string_view text, std::string_view meaning, std::string_view suffix = {}) {
    candidates.push_back({std::string(text).append(suffix), std::string(meaning)});
}

void offerRows(Candidates& candidates, std::span<const Help> rows, std::string_view suffix = {}) {
    for (const Help& row : rows)
        offer(candidates, row.usage, row.meaning, suffix);
}

void offerDeclared(Candidates& candidates, const Reading& reading, const std::set<StatementKind>& kinds) {
    for (const auto& [name, statement] : reading.declarations()) {
        const bool callable = statement->kind == StatementKind::Curve || declaresFunction(*statement);
        const std::string_view remark = reading.remarkOn(*statement);
        if (kinds.contains(statement->kind))
            offer(candidates, name, remark.empty() ? statement->text : remark, callable ? "(" : "");
    }
}

Candidates values(const Reading& reading, const Statement& statement) {
    using enum StatementKind;
    Candidates candidates;
    for (const std::string_view local : Reading::localsOf(statement))
        offer(candidates, local, "A parameter of this statement");
    offerDeclared(candidates, reading, {Param, Let, Var, Curve, Material});
    offerRows(candidates, givenNames);
    offerRows(candidates, hereNames);
    for (const Builtin& builtin : builtins())
        offer(candidates, builtin.name, fmt::format("{}: {}", builtin.help.usage, builtin.help.meaning), "(");
    return candidates;
}

Candidates modules(const Reading& reading, std::uint32_t cursor) {
    std::set<std::string_view> names;
    for (const Statement& statement : reading.statements())
        for (const Token& token : statement.tokens)
            if (token.text.size() > 1 && !token.range.touches(cursor) &&
                (token.kind == TokenKind::Module ||
                 (token.kind == TokenKind::Name && statement.kind == StatementKind::Module)))
                names.insert(token.text);
    Candidates candidates;
    for (const std::string_view name : names)
        offer(candidates, name, "A module");
    offerDeclared(candidates, reading, {StatementKind::Organ});
    for (const Organ& organ : builtInOrgans())
        if (!reading.declarations().contains("~" + organ.name))
            offer(candidates, "~" + organ.name, "A built-in organ");
    for (const Command& command : commands())
        offer(candidates, command.name, command.help.meaning);
    return candidates;
}

template <class Owner>
void offerChoices(Candidates& candidates, std::string_view key) {
    for (const Property<Owner>& row : Owner::properties())
        for (const std::string_view choice : row.info.choices)
            if (row.info.key == key)
                offer(candidates, choice, row.info.label);
}

/// Within `material` and `organ`, after `previous`.
Candidates appearances(const Reading& reading, const Statement& statement, const Token& previous) {
    Candidates candidates;
    const bool isOrgan = statement.kind == StatementKind::Organ;
    const std::string_view key = previous.text == ":" ? (&previous - 1)->text : "";
    if (previous.text == "(" || previous.text == ",")
        offerRows(candidates, optionHelp(isOrgan), ": ");
    else if (key == "material")
        offerDeclared(candidates, reading, {StatementKind::Material});
    else if (!key.empty())
        isOrgan ? offerChoices<Organ>(candidates, key) : offerChoices<Material>(candidates, key);
    else if (previous.text == "=" && isOrgan)
        for (const Organ& organ : builtInOrgans())
            offer(candidates, organ.name, "A kind of organ", "(");
    return candidates;
}

struct Menu {
    Candidates candidates;
    bool inWord = false; ///< Modules need no space between them, so a name may start within a run of letters.
};

/// All that could stand at `start`.
Menu menuAt(const Reading& reading, std::uint32_t start, std::uint32_t cursor) {
    using enum StatementKind;
    const Statement* statement = reading.statementAt(cursor);
    if (!statement || start <= statement->range.begin) {
        Candidates candidates;
        for (const KeywordHelp& keyword : keywordHelp())
            offer(candidates, keyword.opening, keyword.help.meaning, " ");
        std::ranges::move(modules(reading, cursor), std::back_inserter(candidates));
        return {candidates};
    }

    const Token* previous = &statement->tokens.front();
    int parentheses = 0;
    for (const Token& token : statement->tokens) {
        if (token.range.begin >= start)
            break;
        previous = &token;
        parentheses += token.kind == TokenKind::Punctuation ? openParentheses(token.text) : 0;
    }
    const StatementKind kind = statement->kind;
    if (kind == Organ || kind == Material)
        return {appearances(reading, *statement, *previous)};
    const bool inPattern = previous->part == RulePart::Predecessor || previous->part == RulePart::Context;
    const bool namesItself = previous->kind == TokenKind::Keyword && (kind == Param || kind == Let || kind == Var);
    if (namesItself || kind == Curve || kind == Module || kind == Table || kind == Dropped ||
        (inPattern && parentheses > 0))
        return {};
    const bool takesWord = kind == Axiom || kind == Ignore || kind == Consider || kind >= Rule;
    const bool opensWord = (previous->kind == TokenKind::Keyword && previous == statement->tokens.data()) ||
                           previous->kind == TokenKind::Arrow ||
                           (previous->kind == TokenKind::Separator && previous->text != ":");
    if (takesWord && parentheses <= 0 && (opensWord || inPattern || previous->part == RulePart::Successor))
        return {modules(reading, cursor), true};
    return {values(reading, *statement)};
}

std::uint32_t startOfName(std::string_view text, std::uint32_t cursor) {
    std::uint32_t start = cursor;
    while (start > 0 && isNamePart(text[start - 1]))
        --start;
    return text.substr(0, start).ends_with("here.") ? start - 5 : start;
}

} // namespace

Completion complete(const Reading& reading, std::uint32_t cursor) {
    const std::string_view text = reading.text();
    const auto inComment = [&](TextRange comment) { return comment.begin < cursor && cursor <= comment.end; };
    const Token* token = cursor > 0 ? reading.tokenAt(cursor - 1) : nullptr;
    if (std::ranges::any_of(reading.comments(), inComment) || (token && token->kind == TokenKind::String))
        return {};

    std::uint32_t start = startOfName(text, cursor);
    const Menu menu = menuAt(reading, start, cursor);
    const bool hasSign =
        menu.inWord && start > 0 && std::string_view("~@?").find(text[start - 1]) != std::string_view::npos;
    start -= hasSign ? 1 : 0;
    do {
        Completion completion{{start, cursor}};
        const std::string_view typed = completion.typed.in(text);
        std::ranges::copy_if(menu.candidates, std::back_inserter(completion.candidates),
                             [&](const Candidate& each) { return each.text.starts_with(typed); });
        completion.likely =
            (typed.size() >= 2 || hasSign) && std::ranges::count(completion.candidates, typed, &Candidate::text) == 0;
        if (!completion.candidates.empty())
            return completion;
    } while (menu.inWord && !hasSign && ++start < cursor);
    return {};
}

} // namespace sward::authoring
