#include "core/io/import/formula_reader.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sward::importing {
namespace {

// A sum is as deep as it is long, but takes less stack for each term than a parenthesis does.
constexpr std::size_t depthOfNesting = 8;
constexpr std::size_t deepest = 256 * depthOfNesting;

} // namespace

FormulaReader::FormulaReader(Job& job, std::vector<Lexeme> lexemes, Spot end)
    : job_(job), rest_(std::move(lexemes)), end_{.spot = end} {
    std::ranges::reverse(rest_);
}

const Lexeme& FormulaReader::peek() {
    while (ahead(0).isBlank())
        pop();
    return ahead(0);
}

Lexeme FormulaReader::pop() {
    const Lexeme next = ahead(0);
    if (!rest_.empty())
        rest_.pop_back();
    return next;
}

Lexeme FormulaReader::take() {
    peek();
    return pop();
}

bool FormulaReader::accept(std::string_view sign) {
    return peek().is(sign) && pop().is(sign);
}

void FormulaReader::expect(std::string_view sign) {
    if (!accept(sign))
        throw unexpected(fmt::format("'{}'", sign));
}

Fault FormulaReader::unexpected(std::string_view wanted) {
    const Lexeme& next = peek();
    const bool ends = next.kind == Lexeme::Newline || next.kind == Lexeme::End;
    return job_.fault(next.spot, fmt::format("expected {}, but {}", wanted,
                                             ends ? "the line ends here" : fmt::format("found '{:.40}'", next.text)));
}

void FormulaReader::deepen(std::size_t levels) {
    if ((depth_ += levels) > deepest)
        throw job_.fault(ahead(0).spot, "this expression nests deeper than the limit of 256, or is as long");
}

Formula FormulaReader::formula() {
    const std::size_t outer = depth_;
    Formula result = binary(1);
    if (accept("?")) {
        deepen(depthOfNesting);
        result = {Formula::Choice, "?", {std::move(result), formula()}};
        expect(":");
        result.operands.push_back(formula());
    }
    depth_ = outer;
    return result;
}

std::optional<Formula> FormulaReader::tryFormula(std::span<const Lexeme> lexemes) {
    std::vector<Lexeme> waiting = std::exchange(rest_, {lexemes.rbegin(), lexemes.rend()});
    const std::size_t outer = depth_;
    Result<Formula> read = attempt([&] {
        deepen(depthOfNesting);
        Formula whole = formula();
        if (peek().kind != Lexeme::End)
            throw unexpected("an operator");
        return whole;
    });
    depth_ = outer;
    rest_ = std::move(waiting);
    return read ? std::optional(std::move(*read)) : std::nullopt;
}

std::vector<Formula> FormulaReader::list(std::string_view close) {
    std::vector<Formula> formulas;
    for (bool more = !peek().is(close); more; more = accept(",") && !peek().is(close))
        formulas.push_back(formula());
    expect(close);
    return formulas;
}

std::pair<std::string, std::size_t> FormulaReader::operatorAhead() {
    if (peek().kind != Lexeme::Sign)
        return {};
    const std::string one(ahead(0).text);
    const std::string two = one + std::string(ahead(1).text);
    if (ahead(1).kind == Lexeme::Sign && (two == "<>" || precedenceOf(two) > 0))
        return {two == "<>" ? "!=" : two, 2};
    return {one == "&" || one == "|" ? one + one : one, 1};
}

Formula FormulaReader::binary(int loosest) {
    Formula left = operand();
    for (auto next = operatorAhead(); precedenceOf(next.first) >= loosest; next = operatorAhead()) {
        deepen(1);
        Formula joined{Formula::Binary, next.first, {}, pop().spot};
        if (next.second == 2)
            pop();
        joined.operands.push_back(std::move(left));
        joined.operands.push_back(binary(precedenceOf(next.first) + 1));
        left = std::move(joined);
    }
    return left;
}

Formula FormulaReader::operand() {
    const Lexeme first = peek();
    if (first.kind != Lexeme::Name && first.kind != Lexeme::Number && first.kind != Lexeme::String &&
        (first.kind != Lexeme::Sign || first.text.find_first_of("(-+!&$") != 0 || first.text.size() > 1))
        throw unexpected("a number, a name or '('");
    pop();
    deepen(depthOfNesting);
    Formula result{
        first.kind == Lexeme::String ? Formula::String : Formula::Number, std::string(first.text), {}, first.spot};
    if (first.kind == Lexeme::Name) {
        result = named(first);
    } else if (first.kind == Lexeme::Number && !parseNumber(first.text)) {
        throw job_.fault(first.spot, fmt::format("'{:.40}' is no number in range", first.text));
    } else if (first.is("(")) {
        result = formula();
        expect(")");
    } else if (first.is("-") || first.is("!")) {
        result = {Formula::Unary, result.text, {operand()}, first.spot};
    } else if (first.kind == Lexeme::Sign) {
        result = operand();
        if (first.is("$") && result.kind == Formula::Name)
            result.text.insert(0, "$");
    }
    depth_ -= depthOfNesting;
    return result;
}

Formula FormulaReader::named(const Lexeme& name) {
    const std::optional<std::string> macro = macroNamed(name);
    Formula result{macro ? Formula::Macro : Formula::Name, macro.value_or(std::string(name.text)), {}, name.spot};
    if (accept("(")) {
        result.kind = macro ? Formula::MacroCall : Formula::Call;
        result.operands = list(")");
    }
    while ((result.kind == Formula::Name || result.kind == Formula::Element) && accept("[")) {
        result.kind = Formula::Element;
        result.operands.push_back(formula());
        expect("]");
    }
    return result;
}

} // namespace sward::importing
