#include "core/io/import/formula.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sward::importing {
namespace {

constexpr int productLevel = 6;
constexpr int unaryLevel = 7;
constexpr int powerLevel = 8;

int levelOf(const Formula& formula) {
    switch (formula.kind) {
    case Formula::Choice: return 0;
    case Formula::Binary: return precedenceOf(formula.text);
    case Formula::Unary: return unaryLevel;
    default: return formula.text.starts_with('-') ? unaryLevel : powerLevel + 1;
    }
}

std::string atLeast(int level, const Formula& formula) {
    return levelOf(formula) < level ? "(" + spelled(formula) + ")" : spelled(formula);
}

} // namespace

int precedenceOf(std::string_view sign) {
    constexpr auto levels = std::to_array<std::pair<std::string_view, int>>({{"||", 1},
                                                                             {"&&", 2},
                                                                             {"==", 3},
                                                                             {"!=", 3},
                                                                             {"<", 4},
                                                                             {"<=", 4},
                                                                             {">", 4},
                                                                             {">=", 4},
                                                                             {"+", 5},
                                                                             {"-", 5},
                                                                             {"*", productLevel},
                                                                             {"/", productLevel},
                                                                             {"%", productLevel},
                                                                             {"^", powerLevel}});
    const auto* found = std::ranges::find(levels, sign, &std::pair<std::string_view, int>::first);
    return found == levels.end() ? 0 : found->second;
}

Formula Formula::number(double value) {
    return {Number, fmt::format("{:.9g}", value + 0.0)};
}

std::optional<double> Formula::literal() const {
    if (kind == Unary && text == "-" && operands[0].kind == Number)
        return parseNumber("-" + operands[0].text);
    return kind == Number ? parseNumber(text) : std::nullopt;
}

void Formula::forEach(const std::function<void(const Formula&)>& visit) const {
    visit(*this);
    for (const Formula& operand : operands)
        operand.forEach(visit);
}

Formula changed(Formula formula, const std::function<Formula(Formula)>& change) {
    for (Formula& operand : formula.operands)
        operand = changed(std::move(operand), change);
    return change(std::move(formula));
}

std::string spelled(std::span<const Formula> list) {
    std::string text;
    for (const Formula& each : list)
        text += (text.empty() ? "" : ", ") + spelled(each);
    return text;
}

std::string spelled(const Formula& formula) {
    const std::vector<Formula>& parts = formula.operands;
    const int level = levelOf(formula);
    std::string text = formula.text;
    switch (formula.kind) {
    case Formula::Call:
    case Formula::MacroCall: return text + "(" + spelled(parts) + ")";
    case Formula::Element:
        for (const Formula& index : parts)
            text += "[" + spelled(index) + "]";
        return text;
    case Formula::Unary: return text + atLeast(powerLevel + 1, parts[0]);
    case Formula::Binary:
        return atLeast(level == powerLevel ? level + 1 : level, parts[0]) +
               (level >= productLevel ? text : " " + text + " ") + atLeast(level + 1, parts[1]);
    case Formula::Choice:
        return fmt::format("{} ? {} : {}", atLeast(1, parts[0]), atLeast(1, parts[1]), spelled(parts[2]));
    default: return text;
    }
}

} // namespace sward::importing
