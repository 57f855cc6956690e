#include "core/lsystem/keywords.h"

#include "core/base/text.h"
#include "core/lsystem/scanning.h"

#include <algorithm>
#include <array>

namespace sward::lsys {
namespace {

enum class Form {
    Setting,      ///< `name: value` or `name = value`
    ShortSetting, ///< The same before a number only, since `n = F` is a rule.
    Declaration,  ///< `keyword name ...`
    Directive,    ///< `#keyword`, with or without a colon.
};

struct Keyword {
    std::string_view name;
    StatementKind kind;
    Form form = Form::Setting;
};

using Kind = StatementKind;

constexpr auto keywords = std::to_array<Keyword>({
    {"axiom", Kind::Axiom},
    {"ω", Kind::Axiom},
    {"start", Kind::Axiom},
    {"premise", Kind::Axiom},
    {"steps", Kind::Steps},
    {"depth", Kind::Steps},
    {"iterations", Kind::Steps},
    {"generations", Kind::Steps},
    {"n", Kind::Steps, Form::ShortSetting},
    {"angle", Kind::Angle},
    {"δ", Kind::Angle},
    {"step", Kind::Step},
    {"width", Kind::Width},
    {"seed", Kind::Seed},
    {"height", Kind::Height},
    {"thickness", Kind::Thickness},
    {"tropism", Kind::Tropism},
    {"avoid", Kind::Avoid},
    {"ignore", Kind::Ignore},
    {"consider", Kind::Consider},
    {"variables", Kind::Dropped},
    {"constants", Kind::Dropped},
    {"alphabet", Kind::Dropped},
    {"param", Kind::Param, Form::Declaration},
    {"let", Kind::Let, Form::Declaration},
    {"curve", Kind::Curve, Form::Declaration},
    {"module", Kind::Module, Form::Declaration},
    {"material", Kind::Material, Form::Declaration},
    {"organ", Kind::Organ, Form::Declaration},
    {"table", Kind::Table, Form::Declaration},
    {"#define", Kind::Let, Form::Directive},
    {"#ignore", Kind::Ignore, Form::Directive},
    {"#consider", Kind::Consider, Form::Directive},
});

Opening opening(StatementKind kind, std::string_view text, std::string_view rest) {
    return {kind, trimmed({text.data(), rest.data()}), trimmed(rest)};
}

} // namespace

std::optional<Opening> settingOrDeclaration(std::string_view text) {
    const std::size_t hash = text.starts_with('#') ? 1 : 0;
    const std::string_view name = text.substr(0, hash + leadingName(text.substr(hash)).size());
    const auto* keyword = std::ranges::find(keywords, lowerCase(name), &Keyword::name);
    if (keyword == keywords.end())
        return std::nullopt;

    const std::string_view rest = trimmed(text.substr(name.size()));
    const bool assigns = rest.starts_with(':') || rest.starts_with('=');
    const std::string_view value = assigns ? trimmed(rest.substr(1)) : rest;
    const bool fits = keyword->form == Form::Directive || (keyword->form == Form::Setting && assigns) ||
                      (keyword->form == Form::ShortSetting && assigns && !leadingNumber(value).empty()) ||
                      (keyword->form == Form::Declaration && !leadingName(rest).empty());
    return fits ? std::optional(opening(keyword->kind, text, value)) : std::nullopt;
}

std::optional<Opening> ruleLabel(std::string_view text) {
    const std::string name = lowerCase(leadingName(text));
    const bool numbered = name.size() > 1 && name[0] == 'p' && std::all_of(name.begin() + 1, name.end(), isDigit);
    const std::string_view rest = trimmed(text.substr(name.size()));
    if ((!numbered && name != "rules" && name != "rule") || !rest.starts_with(':') || rest.starts_with("::="))
        return std::nullopt;
    return opening(Kind::Dropped, text, rest.substr(1));
}

std::optional<Opening> rulePhase(std::string_view text) {
    const std::string name = lowerCase(leadingName(text));
    const std::string_view rest = text.substr(name.size());
    const std::optional<Cut> arrow = cutAtArrow(rest);
    const bool isPredecessor = !rest.starts_with(' ') || (arrow && arrow->before.empty());
    if (isPredecessor || (name != "decompose" && name != "interpret"))
        return std::nullopt;
    return opening(name == "decompose" ? Kind::Decompose : Kind::Interpret, text, rest);
}

std::string keywordSuggestion(std::string_view name) {
    std::vector<std::string> names;
    for (const Keyword& keyword : keywords)
        if (keyword.name.size() > 2)
            names.emplace_back(keyword.name);
    return name.size() > 2 ? suggestion(name, names) : "";
}

} // namespace sward::lsys
