#include "core/io/import/cpfg/turtle.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sward::importing::cpfg {
namespace {

/// For a model without colours of its own: bark for the first, and then those of a garden.
ColourMap gardenColours(std::size_t first) {
    constexpr auto garden = std::to_array<Colour>({{0x4f, 0x8a, 0x2b},
                                                   {0xd9, 0xa5, 0x21},
                                                   {0xc0, 0x3a, 0x2b},
                                                   {0x8f, 0xb8, 0x3f},
                                                   {0x8a, 0x4f, 0xa8},
                                                   {0x2f, 0x6b, 0x3a},
                                                   {0xe8, 0xdf, 0xc8},
                                                   {0xd9, 0x6c, 0x8f},
                                                   {0x3f, 0x7f, 0xbf}});
    ColourMap colours;
    for (std::size_t index = 0; index < colours.size(); ++index)
        colours[index] = garden[((index > first ? index - first : first - index) + garden.size() - 1) % garden.size()];
    colours[first] = {0x6b, 0x51, 0x38};
    return colours;
}

std::string numeral(double value) {
    return fmt::format("{:.7g}", value + 0.0);
}

class TurtleWriter {
public:
    TurtleWriter(Job& job, const View& view, const Inventory& drawn, Names names)
        : job_(job), view_(view), drawn_(drawn), names_(std::move(names)) {}

    Draft run(const Trial* trial) {
        Draft draft;
        draft.add("angle: " + numeral(view_.angle));
        if (view_.widthsArePixels)
            draft.add(fmt::format("let {} = {:.2g}", pixel_, trial ? trial->extent / pixelsAcross : 0.02), {},
                      "The view's widths are in pixels");
        draft.add("width: " + inMetres(numeral(view_.width * view_.scale)));
        if (bends_)
            draft.add(fmt::format("tropism: {:g}, {:g}, {:g}, {:g}", view_.tropism.x, view_.tropism.y, view_.tropism.z,
                                  view_.elasticity));
        Draft rules;
        for (const auto& [name, use] : drawn_) {
            for (const std::size_t arity : use.arities)
                if (const std::string meaning = meaningOf(name, arity, use.spot); !meaning.empty())
                    rules.add(fmt::format("draw {} {}", patternOf(name, arity), meaning), use.spot);
            if (name.size() == 2 && name[0] == '~')
                declareSurface(draft, name[1], use.spot);
        }
        if (uses(";") || uses(",") || view_.colours)
            declareColours(draft, names_, uses(";") || uses(",") ? paint_ : "",
                           view_.colours.value_or(gardenColours(view_.colour)), view_.colour, trial);
        for (const auto& [name, first] : variables_)
            draft.add(fmt::format("var {} = {}", name, numeral(first)));
        draft.append("Where cpfg's turtle differs from Sward's", rules);
        return draft;
    }

private:
    static constexpr double pixelsAcross = 400;

    bool uses(std::string_view name) const { return drawn_.contains(name); }
    bool usesBare(std::string_view name) const { return uses(name) && drawn_.find(name)->second.arities.contains(0); }
    std::string inMetres(const std::string& width) const {
        return !view_.widthsArePixels ? width
                                      : fmt::format("{}*{}",
                                                    parseNumber(width) ? numeral(std::max(*parseNumber(width), 1.0))
                                                                       : "max(" + width + ", 1)",
                                                    pixel_);
    }
    std::string scaled(const std::string& length) {
        return !scales_        ? length
               : length == "1" ? variable(scale_, view_.scale)
                               : length + "*" + variable(scale_, view_.scale);
    }

    const std::string& variable(const std::string& name, double first) {
        return variables_.emplace(name, first).first->first;
    }

    /// Assigns a variable, in whose value `$` stands for itself, and then draws.
    std::string setting(const std::string& name, double first, std::string value, std::string_view successor) {
        if (const std::size_t at = value.find('$'); at != std::string::npos)
            value.replace(at, 1, name);
        return fmt::format(": {{ {} = {} }} -> {}", variable(name, first), value, successor);
    }

    std::string ofWidth(bool widens, bool bare) {
        if (view_.widthStep == 0 || (!usesBare("!") && !usesBare("#")))
            return bare                               ? "-> *"
                   : scales_ || view_.widthsArePixels ? fmt::format("-> !({})", inMetres(scaled("x")))
                                                      : "";
        const std::string step = scaled(numeral(view_.widthStep));
        return setting(pen_, view_.width * view_.scale,
                       !bare ? scaled("x") : fmt::format("max($ {} {}, 0)", widens ? '+' : '-', step),
                       fmt::format("!({})", inMetres(pen_)));
    }

    std::string ofColour(int direction, bool bare) {
        if (!usesBare(";") && !usesBare(","))
            return fmt::format("-> ;({}(x))", paint_);
        const std::string next = fmt::format("($ + {})%256", (256 + direction * view_.colourStep) % 256);
        return setting(colour_, static_cast<double>(view_.colour), bare ? next : "x",
                       fmt::format(";({}({}))", paint_, colour_));
    }

    std::string ofElasticity(const std::string& value, std::string_view test = "") {
        const std::string meaning = setting(elasticity_, view_.elasticity, value, "_(" + elasticity_ + ")");
        return test.empty() ? meaning : fmt::format(": {}{}", test, meaning.substr(1));
    }

    std::string ofStride(const std::string& name, std::size_t arity) {
        const bool bare = arity == 0;
        const std::string length = scaled(bare ? "1" : "x");
        const bool draws = isUpper(name[0]);
        // A generalized cylinder runs along the moves between its ends.
        if (name == "f" && hasTubes_)
            return fmt::format(": {} -> F({})\ndraw {} -> f({}){}", variable(tube_, 0), length, patternOf(name, arity),
                               length, bends_ ? " @T" : "");
        return scales_ || (bends_ && !draws) ? fmt::format("-> {}({}){}", name, length, bends_ && !draws ? " @T" : "")
                                             : "";
    }

    std::string ofCommand(const std::string& name, std::size_t arity, Spot spot) {
        const bool bare = arity == 0;
        if (name == "@o" || name == "@c" || name == "@bo" || name == "@bc" || name == "@O")
            return name == "@O" && (bare || !scales_) ? "" : bare ? "-> @O" : fmt::format("-> @O({})", scaled("x"));
        if (name == "@Gs" || name == "@Ge")
            return setting(tube_, 0, name == "@Gs" ? "1" : "0", "*");
        if (name == "@D" || name == "@Di" || name == "@Dd")
            return setting(scale_, view_.scale,
                           (name == "@D"    ? ""
                            : name == "@Di" ? "$*"
                                            : "$/") +
                               (bare ? numeral(view_.scaleStep) : "x"),
                           "*");
        if ((name == "@Ts" || name == "@Ti" || name == "@Td") && !bare && view_.tropismNumber > 0) {
            const std::string amount = arity > 1 ? "y" : name == "@Ts" ? "0" : numeral(view_.elasticityStep);
            return ofElasticity((name == "@Ts"   ? ""
                                 : name == "@Ti" ? "$ + "
                                                 : "$ - ") +
                                    amount,
                                fmt::format("x == {}", view_.tropismNumber));
        }
        if (name == "@Gr" && arity > 1)
            job_.warn(spot, "@Gr would swell a generalized cylinder between its widths, which is left out");
        if (name == "@PD")
            job_.warn(spot, "surfaces that the rules define with @PS, @PC and @PD are not drawn");
        if (name == "?E")
            job_.warn(
                spot,
                "?E asks an environment program, which Sward does not run; its parameters stay as the rules set them");
        else if (name[0] == '?' && name != "?P" && name != "?H")
            job_.warn(spot, name + " is not filled in; Sward answers ?P and ?H");
        return name == "@v" || name == "@R" || name == "@M" || name == "?P" || name == "?H" ? "" : "-> *";
    }

    std::string meaningOf(const std::string& name, std::size_t arity, Spot spot) {
        const bool bare = arity == 0;
        if (name.size() > 1 && name[0] == '~') {
            const auto surface = view_.surfaces.find(name[1]);
            const double size = surface == view_.surfaces.end() ? 1 : surface->second.size;
            const std::string given = bare ? "" : arity < 3 ? "x" : "y";
            return size == 1 && arity < 3 && !scales_ ? ""
                                                      : fmt::format("-> {}({})", name,
                                                                    scaled(given.empty() ? numeral(size)
                                                                           : size == 1   ? given
                                                                                       : numeral(size) + "*" + given));
        }
        if (name.size() > 1)
            return ofCommand(name, arity, spot);
        switch (name[0]) {
        case 'F':
        case 'G':
        case 'f':
        case 'g': return ofStride(name, arity);
        case '!':
        case '#': return ofWidth(name == "#", bare);
        case ';':
        case ',': return ofColour(name == ";" ? 1 : -1, bare);
        case '_':
            return view_.tropismNumber > 0 ? "-> *"
                   : usesBare("_")         ? ofElasticity(bare ? "$ + " + numeral(view_.elasticityStep) : "x")
                                           : "";
        case '{':
        case '}': return bare ? "" : setting(tube_, 0, name == "{" ? "1" : "0", "*");
        case '?':
            return arity > 1 ? fmt::format(": {{ {0} = {1}; {1} = {1}*y }} -> *", variable(outerScale_, 1),
                                           variable(scale_, view_.scale))
                             : "";
        case '$': return uses("?") && scales_ ? setting(scale_, view_.scale, variable(outerScale_, 1), "*") : "-> *";
        case '%': return view_.drawsPastCuts ? "-> *" : "";
        case '"':
        case '\'': return "-> *";
        default: return "";
        }
    }

    void declareSurface(Draft& draft, char letter, Spot spot) {
        const auto surface = view_.surfaces.find(letter);
        if (surface == view_.surfaces.end())
            job_.warn(spot, fmt::format("the view file names no surface '{}', so a leaf stands in for it", letter));
        const bool isRead = surface != view_.surfaces.end() && !surface->second.file.empty();
        draft.add(
            fmt::format("organ {} = {}", letter, isRead ? "mesh(file: \"" + surface->second.file + "\")" : "leaf"),
            spot);
    }

    Job& job_;
    const View& view_;
    const Inventory& drawn_;
    Names names_;
    std::map<std::string, double> variables_; ///< Those that the rules use, with their first values.
    std::string pixel_ = names_.claim("pixel");
    std::string paint_ = names_.claim("paint");
    std::string pen_ = names_.claim("pen");
    std::string colour_ = names_.claim("colour");
    std::string scale_ = names_.claim("scale");
    std::string outerScale_ = names_.claim("outerScale");
    std::string tube_ = names_.claim("tube");
    std::string elasticity_ = names_.claim("elasticity");
    bool scales_ = view_.scale != 1 || uses("@D") || uses("@Di") || uses("@Dd") ||
                   (uses("?") && *drawn_.find("?")->second.arities.rbegin() > 1);
    bool bends_ =
        view_.elasticity != 0 || (view_.tropismNumber > 0 ? uses("@Ts") || uses("@Ti") || uses("@Td") : uses("_"));
    bool hasTubes_ = uses("@Gs") || (uses("{") && *drawn_.find("{")->second.arities.rbegin() > 0);
};

} // namespace

Draft describeTurtle(Job& job, const View& view, const Inventory& drawn, Names names, const Trial* trial) {
    return TurtleWriter(job, view, drawn, std::move(names)).run(trial);
}

} // namespace sward::importing::cpfg
