#include "core/base/text.h"
#include "core/io/import/formula_reader.h"
#include "core/io/import/notations.h"
#include "core/io/import/trial.h"
#include "core/lsystem/builtins.h"
#include "core/lsystem/scanning.h"

#include <fmt/format.h>

#include <algorithm>

namespace sward::importing {
namespace {

using lsys::Cut;
using lsys::trimmed;

/// A parameter of Houdini's node, which a line such as `Step Size: 0.2` can give.
struct NodeValue {
    std::string_view label; ///< In lower case, without spaces.
    std::string_view param;
    double standard;
};

constexpr auto nodeValues = std::to_array<NodeValue>({
    {"generations", "generations", 7},
    {"angle", "turn", 28},
    {"stepsize", "stepSize", 0.1},
    {"thickness", "thickness", 0.1},
    {"anglescale", "angleScale", 0.7},
    {"stepsizescale", "stepSizeScale", 0.5},
    {"thicknessscale", "thicknessScale", 0.5},
    {"gravity", "gravity", 0},
    {"randomseed", "randomSeed", 1},
    {"b", "b", 0.9},
    {"c", "c", 0.6},
    {"d", "d", 50},
});

/// What a module means to Houdini's turtle: bare, and with the parameter x. Empty where Sward's agrees.
struct Meaning {
    std::string_view name;
    std::string_view bare;
    std::string_view given;
    std::string_view needs; ///< The param that the bare form reads.
};

constexpr auto meanings = std::to_array<Meaning>({
    {"+", "-> -", "-> -(x)"},
    {"-", "-> +", "-> +(x)"},
    {"H", "-> F(stepSize/2)", "-> F(x/2)"},
    {"h", "-> f(stepSize/2)", "-> f(x/2)"},
    {"\"", "-> \"(stepSizeScale)", "", "stepSizeScale"},
    {"_", "-> \"(1/stepSizeScale)", "-> \"(1/x)", "stepSizeScale"},
    {"!", ": { pen = pen*thicknessScale } -> !(pen)", ": { pen = pen*x } -> !(pen)", "thicknessScale"},
    {"?", ": { pen = pen/thicknessScale } -> !(pen)", ": { pen = pen/x } -> !(pen)", "thicknessScale"},
    {";", ": { bare = bare*angleScale } -> *", ": { bare = bare*x } -> *", "angleScale"},
    {"@", ": { bare = bare/angleScale } -> *", ": { bare = bare/x } -> *", "angleScale"},
    {"~", "-> &(random(-180, 180)) /(random(-180, 180)) +(random(-180, 180))",
     "-> &(random(-x, x)) /(random(-x, x)) +(random(-x, x))"},
    {"T", "-> @T(gravity*0.01745)", "-> @T(x*0.01745)", "gravity"},
    {"J", "-> ~leaf(stepSize)", "-> ~leaf(x)"},
    {"K", "-> ~petal(stepSize)", "-> ~petal(x)"},
    {"M", "-> ~fruit(stepSize)", "-> ~fruit(x)"},
    {"g", "-> *", "-> *"},
    {"#", "-> *", "-> *"},
    {"'", "-> *", "-> *"},
    {",", "-> *", "-> *"},
    {"&"},
    {"^"},
    {"\\"},
    {"/"},
    {"F"},
    {"G"},
});

class HoudiniTranslator {
public:
    explicit HoudiniTranslator(Job& job) : job_(job) {
        std::ranges::replace(text_, '\t', ' ');
        for (const std::string_view line : split(text_, '\n')) {
            line_ = line;
            ++lineNumber_;
            read(trimmed(line));
        }
        if (!hasPremise_)
            throw job.fault({}, "there is no premise; add a line such as 'premise: FA'");
    }

    std::string run() {
        weighChances();
        Draft body;
        for (const Line& line : lines_) {
            if (line.rule)
                body.add(spelled(*line.rule), line.spot, line.remark);
            else if (!line.text.empty())
                body.add(line.text, line.spot, line.remark);
            else if (!line.remark.empty())
                body.comment(line.remark);
            else
                body.gap();
        }
        const Draft turtle = describeTurtle();
        Draft draft;
        draft.comment("From Houdini's " + validUtf8(job_.sources[0].path.filename().string()));
        for (const auto& [label, param, standard] : nodeValues)
            if (given_.contains(param) || needed_.contains(param))
                draft.add(fmt::format("param {} = {}", param, given_.contains(param) ? given_.at(param) : standard));
        draft.add("steps: generations\nangle: turn\nstep: stepSize\nwidth: thickness");
        if (given_.contains("randomSeed"))
            draft.add("seed: randomSeed");
        draft.append("", body);
        draft.append("Where Houdini's turtle differs from Sward's", turtle);
        warnOfFault(tryOut(draft, job_), draft, job_);
        return draft.text();
    }

private:
    struct Line {
        Spot spot;
        std::string_view remark;
        std::string text;
        std::optional<RuleText> rule;
        std::optional<Formula> condition;
        std::optional<Formula> chance;
    };

    Spot spotOf(std::string_view part) const {
        return {0, lineNumber_, static_cast<int>(part.data() - line_.data()) + 1};
    }

    void read(std::string_view text) {
        Line line{spotOf(text)};
        const std::size_t remark = text.starts_with('#') && !text.starts_with("#(") ? 0 : text.find(" # ");
        if (remark != std::string_view::npos)
            line.remark = text.substr(text.find('#', remark) + 1);
        text = trimmed(text.substr(0, remark));
        parameters_.clear();
        if (!text.empty() && !readSetting(text, line))
            readRule(text, line);
        if (line.rule || !line.text.empty() || !line.remark.empty() || text.empty())
            lines_.push_back(std::move(line));
    }

    /// Takes a label such as `Rule 1:` off `text`.
    bool readSetting(std::string_view& text, Line& line) {
        const std::size_t sign = std::min(text.find_first_of(":="), text.size());
        std::string label = lowerCase(text.substr(0, sign));
        std::erase(label, ' ');
        const std::string_view value = trimmed(text.substr(std::min(sign + 1, text.size())));
        if (label.starts_with("variable"))
            label.erase(0, 8);
        const auto* known = std::ranges::find(nodeValues, label, &NodeValue::label);
        if (label == "premise" || label == "axiom") {
            hasPremise_ = true;
            const Modules premise = successorOf(value);
            line.text = "axiom: " + (premise.empty() ? "" : spelled(premise));
        } else if (label == "contextignore" || label == "ignore") {
            line.text = value.empty() ? "" : "ignore: " + spelled(modulesOf(value, true));
        } else if (known != nodeValues.end() &&
                   (label.size() > 1 || (parseNumber(value) && !isUpper(text[sign - 1])))) {
            const std::optional<double> number = parseNumber(value);
            if (!number)
                throw job_.fault(spotOf(value), "expected a number");
            given_[known->param] = known->label == "generations" ? std::ceil(*number) : *number;
            if (given_[known->param] != *number)
                job_.warn(line.spot, "steps are whole, so this is rounded up; the timeline shows the ages between");
        } else {
            text = label.starts_with("rule") && label.find_first_not_of("0123456789", 4) == std::string::npos ? value
                                                                                                              : text;
            return false;
        }
        return true;
    }

    void readRule(std::string_view text, Line& line) {
        std::optional<Cut> arrow = lsys::cutAtEquals(text);
        if (const std::size_t at = text.find("->"); !arrow && at != std::string_view::npos)
            arrow = {trimmed(text.substr(0, at)), {}, trimmed(text.substr(at + 2))};
        if (!arrow)
            throw job_.fault(line.spot, "expected a rule such as 'A=F[+A]A', or 'premise:'");
        const std::optional<Cut> condition = lsys::cutAt(arrow->before, ':');
        const std::optional<Cut> left = lsys::cutAt(condition ? condition->before : arrow->before, '<');
        const std::string_view rest = left ? left->after : condition ? condition->before : arrow->before;
        const std::optional<Cut> right = lsys::cutAt(rest, '>');
        const std::optional<Cut> chance = lsys::cutAt(arrow->after, ':');
        RuleText& rule = line.rule.emplace();
        rule.left = left ? modulesOf(left->before, true) : Modules();
        rule.predecessor = modulesOf(right ? right->before : rest, true);
        rule.right = right ? modulesOf(right->after, true) : Modules();
        if (rule.predecessor.empty())
            throw job_.fault(line.spot, "this rule has no module to replace");
        if (condition && !condition->after.empty() && condition->after != "*")
            line.condition = valueOf(condition->after);
        rule.successor = successorOf(chance ? chance->before : arrow->after);
        if (chance)
            line.chance = valueOf(chance->after);
    }

    Modules successorOf(std::string_view text) {
        Modules modules = modulesOf(text, false);
        takeStock(modules, used_);
        return modules;
    }

    Modules modulesOf(std::string_view text, bool isPattern) {
        Modules modules;
        while (!(text = trimmed(text)).empty()) {
            Module module{{text[0]}, {}, spotOf(text)};
            if (!isAscii(text[0]) || text[0] < ' ' || text.find_first_of("()=:<>") == 0)
                throw job_.fault(module.spot, "this sign cannot be a module");
            text = trimmed(text.substr(1));
            if (text.starts_with('(')) {
                const std::optional<Cut> close = lsys::cutAt(text.substr(1), ')');
                if (!close)
                    throw job_.fault(spotOf(text), "this '(' is never closed; add a ')'");
                module.arguments = argumentsOf(lsys::spanning(text.substr(1), close->separator), isPattern);
                text = close->after;
            }
            if (module.name != "*")
                modules.push_back(std::move(module));
            else if (!isPattern)
                modules.push_back({"/", {Formula::number(180)}, module.spot});
        }
        return modules;
    }

    /// `text` ends in the closing parenthesis.
    std::vector<Formula> argumentsOf(std::string_view text, bool isPattern) {
        std::vector<Formula> arguments = FormulaReader(job_, lexemesOf(text, spotOf(text)), spotOf(text)).list(")");
        for (Formula& argument : arguments) {
            if (isPattern)
                parameters_.insert(argument.text);
            else
                argument = translated(std::move(argument));
        }
        return arguments;
    }

    Formula valueOf(std::string_view text) {
        std::vector<Lexeme> lexemes = lexemesOf(text, spotOf(text));
        // Within a condition, Houdini takes `=` for `==`.
        for (std::size_t index = 1; index + 1 < lexemes.size(); ++index)
            if (lexemes[index].is("=") && lexemes[index - 1].text.find_first_of("<>!=") != 0 &&
                !lexemes[index + 1].is("="))
                lexemes[index].text = "==";
        FormulaReader reader(job_, lexemes, spotOf(text.substr(text.size())));
        Formula value = translated(reader.formula());
        if (reader.peek().kind != Lexeme::End)
            throw reader.unexpected("an operator");
        return value;
    }

    Formula translated(Formula formula) {
        return changed(std::move(formula), [this](Formula part) {
            if (part.kind == Formula::String)
                return Formula();
            if (part.kind == Formula::Call)
                return translatedCall(std::move(part));
            return part.kind == Formula::Name && !parameters_.contains(part.text) ? translatedName(part) : part;
        });
    }

    Formula translatedName(const Formula& name) {
        static const std::map<std::string_view, std::string_view> known{
            {"t", "generation"}, {"x", "here.x"}, {"y", "here.y"},
            {"z", "here.z"},     {"b", "b"},      {"c", "c"},
            {"d", "d"},          {"a", "turn"},   {"$PI", "3.14159265358979"}};
        if (const auto found = known.find(name.text); found != known.end())
            return Formula::name(std::string(*needed_.insert(found->second).first));
        job_.warn(name.spot, fmt::format("'{:.40}' has no counterpart here, and is taken as 0", name.text));
        return {};
    }

    Formula translatedCall(Formula call) {
        if (call.text == "rand")
            return Formula::call("random", {Formula::number(0), Formula::number(1)});
        if (call.text == "if" && call.operands.size() == 3)
            return {Formula::Choice, "?", std::move(call.operands)};
        call.text = call.text == "int" ? "trunc" : call.text == "rint" ? "round" : call.text;
        if (std::ranges::count(lsys::builtins(), call.text, &lsys::Builtin::name) > 0)
            return call;
        job_.warn(call.spot, fmt::format("{:.40}() reads Houdini's scene or has no counterpart here, and is taken as 1",
                                         call.text));
        return Formula::number(1);
    }

    /// Chances that add up to 1 are weights. Others leave the module to the later rules, or as it is.
    void weighChances() {
        std::map<std::string, std::vector<Line*>> rivals;
        for (Line& line : lines_) {
            if (!line.rule)
                continue;
            RuleText& rule = *line.rule;
            rule.condition = line.condition ? spelled(*line.condition) : "";
            if (line.chance)
                rivals[spelled(RuleText{"", rule.left, rule.predecessor, rule.right, rule.condition})].push_back(&line);
        }
        for (const auto& [pattern, group] : rivals) {
            double sum = 0;
            for (const Line* line : group)
                sum += line->chance->literal().value_or(0);
            for (Formula left = Formula::number(1); Line * line : group) {
                const Formula& chance = *line->chance;
                if (sum > 0.985) {
                    line->rule->weight = spelled(chance);
                    continue;
                }
                const Formula draw = Formula::binary(Formula::call("random", {Formula::number(0), left}), "<", chance);
                line->rule->condition = spelled(line->condition ? Formula::binary(*line->condition, "&&", draw) : draw);
                left = left.literal() && chance.literal() ? Formula::number(*left.literal() - *chance.literal())
                                                          : Formula::name(spelled(Formula::binary(left, "-", chance)));
            }
        }
    }

    std::string meaningOf(const Meaning& meaning, std::size_t arity) {
        const std::string_view name = meaning.name;
        if (arity == 0 && name.find_first_of("+-&^\\/") == 0 && (used_.contains(";") || used_.contains("@")))
            return fmt::format("-> {}(bare)", name == "+" ? "-" : name == "-" ? "+" : name);
        if (arity > 1 && name.find_first_of("FGH") == 0)
            return fmt::format(": {{ pen = y }} -> !(pen) F({})", name == "H" ? "x/2" : "x");
        if (arity == 0)
            needed_.insert(meaning.needs);
        return std::string(arity == 0 ? meaning.bare : meaning.given);
    }

    Draft describeTurtle() {
        Draft rules;
        for (const Meaning& meaning : meanings) {
            const auto use = used_.find(meaning.name);
            for (const std::size_t arity : use == used_.end() ? std::set<std::size_t>() : use->second.arities)
                if (const std::string rest = meaningOf(meaning, arity); !rest.empty())
                    rules.add(fmt::format("draw {} {}", patternOf(meaning.name, arity), rest), use->second.spot);
        }
        for (const auto& [name, use] : used_) {
            if (name.find_first_of("JKM") == 0)
                job_.warn(
                    use.spot,
                    fmt::format("{} places geometry from Houdini's scene; a built-in organ stands in for it", name));
            else if (name == "'" || name == "#" || ((name == "a" || name == "$") && *use.arities.rbegin() > 1))
                job_.warn(use.spot, fmt::format("'{}' sets {}, which is left out", name,
                                                name == "$" ? "a point to aim at" : "an attribute"));
        }
        Draft turtle;
        for (const std::string_view variable : {"pen = thickness", "bare = turn"})
            if (rules.text().find(fmt::format("{{ {}", variable.substr(0, 4))) != std::string::npos)
                turtle.add(fmt::format("var {}", variable));
        turtle.append("", rules);
        return turtle;
    }

    Job& job_;
    std::string text_ = job_.sources[0].text;
    std::string_view line_;
    int lineNumber_ = 0;
    bool hasPremise_ = false;
    std::vector<Line> lines_;
    std::set<std::string> parameters_; ///< Of the rule that is being read.
    std::map<std::string_view, double> given_;
    std::set<std::string_view> needed_{"generations", "turn", "stepSize", "thickness"};
    Inventory used_;
};

} // namespace

std::string fromHoudini(Job& job) {
    return HoudiniTranslator(job).run();
}

} // namespace sward::importing
