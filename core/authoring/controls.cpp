#include "core/authoring/controls.h"

#include "core/base/text.h"
#include "core/lsystem/appearance_parser.h"
#include "core/lsystem/compiler.h"
#include "core/lsystem/environment.h"
#include "core/lsystem/scanning.h"

#include <fmt/format.h>

#include <algorithm>

namespace sward::authoring {
namespace {

using namespace lsys;

std::string optionText(const PropertyInfo& option, const PropertyValue& value) {
    if (option.kind == PropertyKind::Colour)
        return '"' + std::get<Colour>(value).hex() + '"';
    if (option.kind == PropertyKind::Choice)
        return std::string(option.choices.at(static_cast<std::size_t>(std::get<double>(value))));
    if (option.kind != PropertyKind::Text)
        return fmt::format("{:.6g}", std::get<double>(value) + 0.0);
    // What would end the value must not get into the rules.
    const bool isFile = namesAFile(option.key);
    std::string text = std::get<std::string>(value);
    std::erase_if(text, [isFile](char c) { return isFile ? c == '"' || c == '\n' : !isNamePart(c); });
    return isFile && !text.empty() ? '"' + text + '"' : text;
}

/// From its key to its value, with one of the commas beside it.
TextRange wholeOption(std::string_view key, TextRange value, std::string_view rules) {
    const std::size_t begin = rules.rfind(key, value.begin - 1 - key.size());
    const std::size_t before = rules.find_last_not_of(" \t", begin - 1);
    const std::size_t after = rules.find_first_not_of(" \t", value.end);
    if (rules[after] == ',')
        return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(rules.find_first_not_of(' ', after + 1))};
    return {static_cast<std::uint32_t>(rules[before] == ',' ? before : begin), value.end};
}

/// Reads the declarations one at a time with the parser's own cursor, so that an error elsewhere does not matter.
class ControlReader {
public:
    explicit ControlReader(const Reading& reading) : reading_(reading) { blank_.source = reading.text(); }

    Controls run(std::size_t most) && {
        for (std::size_t tried = 0; const Statement& statement : reading_.statements()) {
            const std::string name(statement.tokens.size() > 1 ? statement.tokens[1].text : "");
            const auto declared =
                reading_.declarations().find(statement.kind == StatementKind::Organ ? "~" + name : name);
            if (declared == reading_.declarations().end() || declared->second != &statement ||
                statement.kind == StatementKind::Let || statement.kind == StatementKind::Var || ++tried > most)
                continue;
            Diagnostics ignored;
            TokenCursor tokens(statement, blank_, ignored);
            tokens.take();
            tokens.take();
            std::ignore = attempt([&] {
                if (statement.kind == StatementKind::Param)
                    controls_.params.push_back(readParam(name, statement, tokens));
                else if (statement.kind == StatementKind::Curve)
                    controls_.curves.push_back(readCurve(name, tokens));
                else if (statement.kind == StatementKind::Organ)
                    controls_.organs.push_back(lookOf(parseOrgan(tokens, name, blank_, ignored), statement));
                else
                    controls_.materials.push_back(lookOf(parseMaterial(tokens, name, ignored), statement));
            });
        }
        return std::move(controls_);
    }

private:
    ParamControl readParam(const std::string& name, const Statement& statement, TokenCursor& tokens) {
        ParamControl param{name, std::string(reading_.remarkOn(statement))};
        tokens.expect("=");
        const Token& first = tokens.peek();
        if (tokens.atEnd() || first.text == "[")
            throw tokens.unexpected("a value");
        while (!tokens.atEnd() && tokens.peek().text != "[")
            tokens.take();
        param.text = tokens.rangeFrom(first);
        const std::optional<double> written = parseNumber(param.text.in(reading_.text()));
        param.value = written ? *written : workedOut(name);

        param.bounded = tokens.accept("[");
        const double reach = param.value == 0 ? 1 : 2 * param.value;
        param.least = param.bounded ? tokens.expectNumber() : std::min(reach, 0.0);
        if (param.bounded)
            tokens.expect("..");
        param.most = param.bounded ? tokens.expectNumber() : std::max(reach, 0.0);
        if (param.most < param.least)
            throw tokens.unexpected("a range that runs forward");

        const bool hasDecimals = std::ranges::any_of(statement.tokens, [](const Token& token) {
            return token.kind == TokenKind::Number && !std::ranges::all_of(token.text, isDigit);
        });
        param.whole = (written && !hasDecimals && param.most - param.least >= 5) || mustBeWhole(name);
        return param;
    }

    double workedOut(const std::string& name) {
        if (!compiled_)
            compiled_ = compile(reading_.text()).value.value_or(nullptr);
        if (!*compiled_)
            throw Fault("the rules have errors");
        const Program& program = **compiled_;
        // From the end, since a param may hide a name that the language gives.
        const auto global = std::find_if(program.globals.rbegin(), program.globals.rend(),
                                         [&](const Global& each) { return each.name == name; });
        return orThrow(lsys::bind(program, {}, 0))
            .globals[static_cast<std::size_t>(program.globals.rend() - global - 1)];
    }

    bool mustBeWhole(std::string_view name) const {
        return std::ranges::any_of(reading_.statements(), [&](const Statement& each) {
            return (each.kind == StatementKind::Steps || each.kind == StatementKind::Seed) && each.tokens.size() == 2 &&
                   each.tokens[1].text == name;
        });
    }

    static CurveControl readCurve(const std::string& name, TokenCursor& tokens) {
        const Curve curve = parseCurve(tokens, name);
        return {name, curve.points, curve.pointRanges};
    }

    template <class Declared>
    static LookControl<Declared> lookOf(Declared declared, const Statement& statement) {
        const bool bare = statement.tokens.back().text != ")";
        const Token& last = statement.tokens[statement.tokens.size() - (bare ? 1 : 2)];
        return {std::move(declared), last.range.end, last.text.back(), bare};
    }

    const Reading& reading_;
    Program blank_;
    std::optional<std::shared_ptr<const Program>> compiled_;
    Controls controls_;
};

} // namespace

int ParamControl::decimals() const {
    return whole ? 0 : static_cast<int>(std::clamp(std::ceil(std::log10(50 / std::max(most - least, 1e-9))), 1.0, 9.0));
}

TextEdit ParamControl::setTo(double number) const {
    // The zeros keep it from looking whole the next time it is read.
    const std::string padded = fmt::format("{:.{}f}", number + 0.0, decimals());
    return {text, parseNumber(padded) == number ? padded : fmt::format("{}", number)};
}

template <class Declared>
TextEdit LookControl<Declared>::setTo(const PropertyInfo& option, const PropertyValue& value,
                                      std::string_view rules) const {
    const std::string text = optionText(option, value);
    if (const auto given = declared.given.find(option.key); given != declared.given.end())
        return {text.empty() ? wholeOption(option.key, given->second, rules) : given->second, text};
    const std::string added = fmt::format("{}: {}", option.key, text);
    return {{end, end},
            text.empty() ? ""
            : bare       ? "(" + added + ")"
                         : (last == '('   ? ""
                            : last == ',' ? " "
                                          : ", ") +
                         added};
}

template struct LookControl<Material>;
template struct LookControl<Organ>;

TextEdit CurveControl::setTo(const std::vector<glm::dvec2>& wanted) const {
    // One point is always written anew, so that a comma has a neighbour to come or go with.
    const std::size_t mostKept = std::min(points.size(), wanted.size()) - 1;
    std::size_t head = 0;
    while (head < mostKept && points[head] == wanted[head])
        ++head;
    std::size_t tail = 0;
    while (head + tail < mostKept && points[points.size() - 1 - tail] == wanted[wanted.size() - 1 - tail])
        ++tail;
    TextEdit edit{{texts[head].begin, texts[texts.size() - 1 - tail].end}};
    for (std::size_t index = head; index < wanted.size() - tail; ++index)
        edit.text += fmt::format("{}({}, {})", index > head ? ", " : "", wanted[index].x + 0.0, wanted[index].y + 0.0);
    return edit;
}

Controls controlsOf(const Reading& reading, std::size_t most) {
    return ControlReader(reading).run(most);
}

} // namespace sward::authoring
