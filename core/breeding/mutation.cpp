#include "core/breeding/mutation.h"

#include "core/authoring/controls.h"
#include "core/base/text.h"
#include "core/lsystem/builtins.h"

#include <fmt/format.h>

#include <algorithm>

namespace sward::breeding {
namespace {

using authoring::Reading;
using lsys::Dice;
using lsys::Token;
using lsys::TokenKind;
using Edits = std::vector<TextEdit>;

template <class Items>
auto oneOf(const Items& items, Dice& dice) {
    return items[static_cast<std::size_t>(dice.roll() * static_cast<double>(items.size()))];
}

/// From -1 to 1, and mostly small.
double swerve(Dice& dice) {
    const double first = dice.roll();
    return first - dice.roll();
}

/// They must not overlap.
std::string edited(std::string text, Edits edits) {
    std::ranges::sort(edits, std::greater(), [](const TextEdit& edit) { return edit.range.begin; });
    for (const TextEdit& edit : edits)
        text = edit.appliedTo(text);
    return text;
}

bool shapesThePlant(const lsys::Statement& statement) {
    using enum lsys::StatementKind;
    return statement.kind == Rule || statement.kind == Decompose || statement.kind == Interpret ||
           statement.kind == Axiom || statement.kind == Angle || statement.kind == Let;
}

/// A number that may change, with a name by which a relative's is found.
struct Gene {
    std::string locus;
    TextRange text;
    double value;
};

/// Small whole numbers count ages and orders, and conditions end the growth, so both are left alone.
std::vector<Gene> numbersOf(const Reading& reading) {
    std::vector<Gene> genes;
    std::map<std::string, int> seen;
    for (const lsys::Statement& statement : reading.statements()) {
        std::string locus = std::to_string(static_cast<int>(statement.kind));
        for (const Token& token : shapesThePlant(statement) ? std::span(statement.tokens) : std::span<const Token>()) {
            locus += token.kind == TokenKind::Number ? "#" : token.text;
            const double value = token.kind == TokenKind::Number ? parseNumber(token.text).value_or(0) : 0;
            if (token.part != lsys::RulePart::Condition && (value != std::floor(value) || value >= 10))
                genes.push_back({locus + std::to_string(seen[locus]++), token.range, value});
        }
    }
    return genes;
}

void mutateParams(const Reading& reading, double strength, Dice& dice, Edits& edits) {
    for (const authoring::ParamControl& param : authoring::controlsOf(reading).params) {
        const double value = param.value + swerve(dice) * strength *
                                               (param.bounded ? 1.2 * (param.most - param.least) : 0.8 * param.value);
        if (dice.roll() < 0.8)
            edits.push_back(param.setTo(std::clamp(param.whole ? std::round(value) : value, param.least, param.most)));
    }
}

void mutateNumbers(const Reading& reading, double strength, Dice& dice, Edits& edits) {
    const std::vector<Gene> genes = numbersOf(reading);
    const double chance = std::min(0.6, (2 + 10 * strength) / static_cast<double>(genes.size() + 1));
    for (const Gene& gene : genes) {
        // A factor near 1 is mostly applied at every step, so it is its distance from 1 that changes.
        const double pivot = std::abs(gene.value - 1) < 0.35 ? 1 : 0;
        const double value = pivot + (gene.value - pivot) * std::exp(swerve(dice) * strength);
        if (dice.roll() < chance)
            edits.push_back({gene.text, value >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value)});
    }
}

/// Where a successor can be changed and stay well formed.
struct Anatomy {
    std::vector<TextRange> branches; ///< With their brackets.
    std::vector<TextRange> stems;    ///< With their parameters.
    std::vector<TextRange> turns;

    explicit Anatomy(const lsys::Statement& statement) {
        std::vector<std::uint32_t> open;
        const std::vector<Token>& tokens = statement.tokens;
        for (std::size_t index = 0; index < tokens.size(); ++index) {
            const Token& token = tokens[index];
            if (token.part != lsys::RulePart::Successor)
                continue;
            if (token.kind == TokenKind::Bracket && token.text == "[") {
                open.push_back(token.range.begin);
            } else if (token.kind == TokenKind::Bracket && !open.empty()) {
                branches.push_back({open.back(), token.range.end});
                open.pop_back();
            } else if (token.kind == TokenKind::Command && token.text == "F") {
                stems.push_back({token.range.begin, endOfModule(tokens, index)});
            } else if (token.kind == TokenKind::Command && token.text.size() == 1 &&
                       turnSigns.find(token.text) != std::string_view::npos) {
                turns.push_back(token.range);
            }
        }
    }

    static std::uint32_t endOfModule(const std::vector<Token>& tokens, std::size_t index) {
        for (int open = 0; index + 1 < tokens.size() && (open > 0 || tokens[index + 1].text == "(");) {
            ++index;
            open += static_cast<int>(tokens[index].text == "(") - static_cast<int>(tokens[index].text == ")");
        }
        return tokens[index].range.end;
    }

    static constexpr std::string_view turnSigns = "+-&^";
};

/// Doubles or drops a branch, doubles or bends a stem, or turns a turn.
std::string restructured(const std::string& rules, Dice& dice) {
    const Reading reading(rules);
    Edits choices;
    for (const lsys::Statement& statement : reading.statements()) {
        if (statement.kind != lsys::StatementKind::Rule)
            continue;
        const Anatomy anatomy(statement);
        const auto after = [](TextRange range) { return TextRange{range.end, range.end}; };
        for (const TextRange branch : anatomy.branches) {
            const int roll = oneOf(std::array{90, 120, 137, 180, 180}, dice);
            choices.insert(choices.end(), 2,
                           {after(branch), fmt::format(" [/({}) {}", roll, branch.in(rules).substr(1))});
            if (anatomy.branches.size() > 1)
                choices.push_back({branch, " "});
        }
        for (const TextRange stem : anatomy.branches.empty() ? std::vector<TextRange>() : anatomy.stems) {
            choices.push_back({after(stem), fmt::format(" {}", stem.in(rules))});
            const char sign = oneOf(Anatomy::turnSigns, dice);
            choices.push_back({after(stem), fmt::format(" {}({:.0f})", sign, 3 + 9 * dice.roll())});
        }
        for (const TextRange turn : anatomy.turns)
            choices.push_back({turn, {oneOf(Anatomy::turnSigns, dice)}});
    }
    return choices.empty() ? rules : oneOf(choices, dice).appliedTo(rules);
}

} // namespace

std::string mutated(const std::string& rules, double strength, std::uint64_t key) {
    Dice dice{key};
    const Reading reading(rules);
    Edits edits;
    mutateParams(reading, strength, dice, edits);
    mutateNumbers(reading, strength, dice, edits);
    const bool hasFewGenes = edits.size() < 2;
    const std::string result = edited(rules, std::move(edits));
    return dice.roll() < strength * (hasFewGenes ? 2 : 0.7) ? restructured(result, dice) : result;
}

std::string crossed(const std::string& first, const std::string& second, std::uint64_t key) {
    const auto genesOf = [](const Reading& reading) {
        std::vector<Gene> genes = numbersOf(reading);
        for (const authoring::ParamControl& param : authoring::controlsOf(reading).params)
            genes.push_back({param.name, param.text, param.value});
        return genes;
    };
    std::map<std::string, std::string_view> others;
    for (const Gene& gene : genesOf(Reading(second)))
        others[gene.locus] = gene.text.in(second);

    Dice dice{key};
    Edits edits;
    for (const Gene& gene : genesOf(Reading(first)))
        if (others.contains(gene.locus) && dice.roll() < 0.5)
            edits.push_back({gene.text, std::string(others[gene.locus])});
    return edited(first, std::move(edits));
}

} // namespace sward::breeding
