#include "core/authoring/controls.h"

#include "core/base/text.h"
#include "core/lsystem/appearance_parser.h"
#include "core/lsystem/compiler.h"
#include "core/lsystem/environment.h"

#include <algorithm>
#include <fmt/format.h>

namespace sward::authoring {
namespace {

using namespace lsys;

/// Reads the declarations one at a time with the parser's own cursor, so that an error elsewhere does not matter.
class ControlReader {
public:
    explicit ControlReader(const Reading& reading) : reading_(reading) { blank_.source = reading.text(); }

    Controls run() && {
        constexpr std::size_t mostControls = 200;
        for (std::size_t tried = 0; const Statement& statement : reading_.statements()) {
            const auto declared = statement.tokens.size() > 1 ? reading_.declarations().find(statement.tokens[1].text)
                                                              : reading_.declarations().end();
            if (declared == reading_.declarations().end() || declared->second != &statement ||
                statement.kind == StatementKind::Let || ++tried > mostControls)
                continue;
            Diagnostics ignored;
            TokenCursor tokens(statement, blank_, ignored);
            tokens.take();
            const std::string name(tokens.take().text);
            std::ignore = attempt([&] {
                if (statement.kind == StatementKind::Param)
                    controls_.params.push_back(readParam(name, statement, tokens));
                else if (statement.kind == StatementKind::Curve)
                    controls_.curves.push_back(readCurve(name, tokens));
                else
                    controls_.materials.push_back(readMaterial(name, statement, tokens));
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

    static MaterialControl readMaterial(const std::string& name, const Statement& statement, TokenCursor& tokens) {
        Diagnostics ignored;
        const Material material = parseMaterial(tokens, name, ignored);
        const std::uint32_t inside = statement.tokens[3].range.end;
        return {name, material.colour, material.colourRange.value_or(TextRange{inside, inside}),
                statement.tokens.size() > 5};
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

TextEdit MaterialControl::setTo(Colour wanted) const {
    const std::string quoted = '"' + wanted.hex() + '"';
    return {text, text.begin < text.end ? quoted : "color: " + quoted + (hasOtherOptions ? ", " : "")};
}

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

Controls controlsOf(const Reading& reading) {
    return ControlReader(reading).run();
}

} // namespace sward::authoring
