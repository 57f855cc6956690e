#include "core/lsystem/appearance_parser.h"

#include "core/base/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <functional>

namespace sward::lsys {
namespace {

using Options = std::map<std::string_view, std::function<void()>>;

void skipValue(TokenCursor& tokens) {
    for (int depth = 0; !tokens.atEnd() && (depth > 0 || (tokens.peek().text != "," && tokens.peek().text != ")"));) {
        const std::string_view text = tokens.take().text;
        depth += static_cast<int>(text == "(") - static_cast<int>(text == ")");
    }
}

/// `(key: value, ...)`, where each option reads its own value.
void parseOptions(TokenCursor& tokens, const Options& options, Diagnostics& warnings) {
    const Token& open = tokens.peek();
    tokens.expect("(");
    for (bool more = true; more && tokens.peek().text != ")"; more = tokens.accept(",")) {
        const Token& key = tokens.expect(TokenKind::Name, "an option such as 'color' or 'length'");
        tokens.expect(":");
        if (const auto option = options.find(key.text); option != options.end()) {
            option->second();
            continue;
        }
        std::vector<std::string> known;
        for (const auto& option : options)
            known.emplace_back(option.first);
        warnings.push_back(
            tokens
                .fault(key, fmt::format("'{}' has no effect in this version{}", key.text, suggestion(key.text, known)))
                .diagnostic());
        warnings.back().severity = Severity::Warning;
        skipValue(tokens);
    }
    tokens.expectClose(open);
    tokens.expectEnd();
}

/// The index of the item that the next token names.
template <class Items>
std::size_t parseReference(TokenCursor& tokens, const Program& program, const Items& items, std::string_view what) {
    const Token& name = tokens.expect(TokenKind::Name, fmt::format("the name of a {}", what));
    std::vector<std::string> known;
    for (const auto& item : items) {
        if (item.name == name.text)
            return known.size();
        known.push_back(item.name);
    }
    throw program.unknownAt(name.range, what, known,
                            known.empty() ? "declare it first" : fmt::format("use one of: {}", fmt::join(known, ", ")));
}

double parseSize(TokenCursor& tokens) {
    const Token& token = tokens.peek();
    const double size = tokens.expectNumber();
    if (size <= 0 || size > 1e6)
        throw tokens.fault(token, "a size must be above 0 and at most 1,000,000 metres");
    return size;
}

} // namespace

Curve parseCurve(TokenCursor& tokens, std::string_view name) {
    Curve curve{std::string(name)};
    tokens.expect("=");
    do {
        const Token& open = tokens.peek();
        tokens.expect("(");
        const double x = tokens.expectNumber();
        tokens.expect(",");
        if (!curve.points.empty() && x <= curve.points.back().x)
            throw tokens.fault(open, "a curve's points must go from left to right; give this one a larger x");
        curve.points.emplace_back(x, tokens.expectNumber());
        tokens.expectClose(open);
        curve.pointRanges.push_back(tokens.rangeFrom(open));
    } while (tokens.accept(","));
    tokens.expectEnd();
    return curve;
}

Material parseMaterial(TokenCursor& tokens, std::string_view name, Diagnostics& warnings) {
    Material material{std::string(name), barkBrown};
    const auto readColour = [&] {
        const Token& token = tokens.expect(TokenKind::String, "a colour in quotes, such as \"#4f8a2b\"");
        const std::optional<Colour> colour = Colour::parse(token.text.substr(1, token.text.size() - 2));
        if (!colour)
            throw tokens.fault(token, "this is no colour; write it as \"#rrggbb\"");
        material.colour = *colour;
        material.colourRange = token.range;
    };
    tokens.expect("=");
    parseOptions(tokens, {{"color", readColour}, {"colour", readColour}}, warnings);
    return material;
}

Organ parseOrgan(TokenCursor& tokens, std::string_view name, const Program& program, Diagnostics& warnings) {
    tokens.expect("=");
    Organ organ = builtInOrgans()[parseReference(tokens, program, builtInOrgans(), "kind of organ")];
    organ.name = name;
    std::optional<double> width;
    if (!tokens.atEnd())
        parseOptions(
            tokens,
            {{"length", [&] { organ.length = parseSize(tokens); }},
             {"width", [&] { width = parseSize(tokens); }},
             {"fold", [&] { organ.fold = std::fmod(tokens.expectNumber(), 360); }},
             {"droop", [&] { organ.droop = std::fmod(tokens.expectNumber(), 360); }},
             {"material", [&] { organ.material = parseReference(tokens, program, program.materials, "material"); }}},
            warnings);
    if (width)
        organ.width = *width / organ.length;
    return organ;
}

} // namespace sward::lsys
