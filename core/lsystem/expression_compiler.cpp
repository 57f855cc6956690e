#include "core/lsystem/expression_compiler.h"

#include "core/base/text.h"
#include "core/lsystem/builtins.h"
#include "core/lsystem/limits.h"
#include "core/lsystem/machine.h"

#include <fmt/format.h>

#include <algorithm>

namespace sward::lsys {
namespace {

struct BinaryOperator {
    std::string_view sign;
    int precedence;
    Op op;
};

constexpr int orPrecedence = 1;

constexpr auto binaryOperators = std::to_array<BinaryOperator>({
    {"||", orPrecedence, Op::Jump},
    {"|", orPrecedence, Op::Jump},
    {"&&", 2, Op::Jump},
    {"&", 2, Op::Jump},
    {"==", 3, Op::Equal},
    {"=", 3, Op::Equal},
    {"!=", 3, Op::Unequal},
    {"<", 4, Op::Less},
    {"<=", 4, Op::LessOrEqual},
    {">", 4, Op::Greater},
    {">=", 4, Op::GreaterOrEqual},
    {"+", 5, Op::Add},
    {"-", 5, Op::Subtract},
    {"*", 6, Op::Multiply},
    {"/", 6, Op::Divide},
    {"%", 6, Op::Remainder},
});

} // namespace

Vocabulary standardVocabulary(Program& program) {
    Vocabulary vocabulary;
    const auto give = [&](std::string_view name, Op op, std::size_t index) {
        vocabulary.emplace(name, Meaning{op, static_cast<std::uint32_t>(index), true});
    };
    for (const auto& [name, meaning] : givenNames) {
        give(name, Op::Global, program.globals.size());
        program.globals.push_back({.name = std::string(name), .settable = name != "generation"});
    }
    for (std::size_t index = 0; index < hereNames.size(); ++index)
        give(hereNames[index].usage, Op::Here, index);
    for (std::size_t index = 0; index < builtins().size(); ++index)
        give(builtins()[index].name, Op::Builtin, index);
    return vocabulary;
}

Entry ExpressionCompiler::compileValue() {
    const Entry entry = here();
    const Token& first = tokens_.peek();
    conditional(0);
    add({Op::Return}, tokens_.rangeFrom(first), -1);
    return entry;
}

TextRange ExpressionCompiler::compileParameter() {
    const Token& first = tokens_.peek();
    conditional(0);
    add({Op::Emit}, tokens_.rangeFrom(first), -1);
    return tokens_.rangeFrom(first);
}

std::uint8_t ExpressionCompiler::compileIndices(const Token& name, std::uint32_t variable, std::size_t depth) {
    std::size_t count = 0;
    for (; tokens_.accept("["); ++count) {
        conditional(depth + 1);
        tokens_.expect("]");
    }
    if (const std::size_t wanted = program_.variables[variable].sizes.size(); count != wanted)
        throw tokens_.fault(
            name, fmt::format("'{}' takes {} in brackets, not {}", name.text, counted(wanted, "subscript"), count));
    return static_cast<std::uint8_t>(count);
}

void ExpressionCompiler::addHere(Here asked, TextRange range) {
    program_.asksWhereItIs = true;
    program_.asksForHeight = program_.asksForHeight || asked == Here::Height;
    program_.asksForLight = program_.asksForLight || asked >= Here::Light;
    add({.op = Op::Here, .operand = static_cast<std::uint32_t>(asked)}, range, 1);
}

Entry ExpressionCompiler::add(Instruction instruction, TextRange range, int stackChange) {
    height_ += stackChange;
    program_.stackHeight = std::max(program_.stackHeight, static_cast<std::size_t>(height_));
    program_.code.push_back(instruction);
    program_.codeRanges.push_back(range);
    return here() - 1;
}

void ExpressionCompiler::conditional(std::size_t depth) {
    binary(orPrecedence, depth);
    const TextRange range = tokens_.peek().range;
    if (!tokens_.accept("?"))
        return;
    const Entry toSecond = add({Op::JumpUnless}, range, -1);
    conditional(depth + 1);
    const Entry toEnd = add({Op::Jump}, range, -1);
    tokens_.expect(":");
    landHere(toSecond);
    conditional(depth + 1);
    landHere(toEnd);
}

void ExpressionCompiler::binary(int loosest, std::size_t depth) {
    unary(depth);
    while (tokens_.peek().kind == TokenKind::Operator) {
        const auto* found = std::ranges::find(binaryOperators, tokens_.peek().text, &BinaryOperator::sign);
        if (found == binaryOperators.end() || found->precedence < loosest)
            return;
        const Token& sign = tokens_.take();
        if (found->op == Op::Jump) {
            shortCircuit(sign, found->precedence, depth);
        } else {
            binary(found->precedence + 1, depth);
            add({found->op}, sign.range, -1);
        }
    }
}

// The right side runs only when it matters, so that `x != 0 && 1/x > 2` is safe.
void ExpressionCompiler::shortCircuit(const Token& sign, int precedence, std::size_t depth) {
    const bool isOr = precedence == orPrecedence;
    if (isOr)
        add({Op::Not}, sign.range);
    const Entry toDecided = add({Op::JumpUnless}, sign.range, -1);
    binary(precedence + 1, depth);
    add({Op::Truth}, sign.range);
    const Entry toEnd = add({Op::Jump}, sign.range, -1);
    landHere(toDecided);
    add({.op = Op::Constant, .constant = isOr ? 1.0 : 0.0}, sign.range, 1);
    landHere(toEnd);
}

void ExpressionCompiler::unary(std::size_t depth) {
    const Token& first = tokens_.peek();
    if (depth > maxNesting)
        throw tokens_.fault(
            first,
            fmt::format("this expression nests deeper than the limit of {}; name its parts with 'let'", maxNesting));
    if (tokens_.accept("-") || tokens_.accept("!") || tokens_.accept("+")) {
        unary(depth + 1);
        if (first.text != "+")
            add({first.text == "-" ? Op::Negate : Op::Not}, first.range);
        return;
    }
    primary(depth);
    const TextRange power = tokens_.peek().range;
    if (tokens_.accept("^")) {
        unary(depth + 1);
        add({Op::Power}, power, -1);
    }
}

void ExpressionCompiler::primary(std::size_t depth) {
    const Token& token = tokens_.peek();
    if (token.kind == TokenKind::Number || token.kind == TokenKind::Weight) {
        add({.op = Op::Constant, .constant = tokens_.expectNumber()}, token.range, 1);
    } else if (tokens_.accept(TokenKind::Name)) {
        name(token, depth);
    } else if (tokens_.accept("(")) {
        conditional(depth + 1);
        tokens_.expectClose(token);
    } else {
        throw tokens_.unexpected("a number, a name or '('");
    }
}

void ExpressionCompiler::name(const Token& token, std::size_t depth) {
    const bool called = tokens_.peek().text == "(";
    if (const auto local = std::ranges::find(locals_, token.text); local != locals_.end() && !called) {
        add({.op = Op::Local, .operand = static_cast<std::uint32_t>(local - locals_.begin())}, token.range, 1);
        return;
    }
    const auto found = vocabulary_.find(token.text);
    if (found == vocabulary_.end())
        return passOverUnknown(token, depth);
    const Meaning& meaning = found->second;
    const bool callable = meaning.op == Op::Builtin || meaning.op == Op::Function || meaning.op == Op::Curve;
    if (callable != called)
        throw tokens_.fault(
            token, callable ? fmt::format("'{0}' is a function; write {0}(...)", token.text)
                            : fmt::format("'{0}' is not a function; to multiply, write {0}*(...)", token.text));
    if (callable)
        return call(token, meaning, depth);
    if (meaning.op == Op::Variable) {
        const std::uint8_t indices = compileIndices(token, meaning.index, depth);
        add({Op::Variable, indices, meaning.index}, tokens_.rangeFrom(token), 1 - indices);
        return;
    }
    if (meaning.op == Op::Here)
        return addHere(static_cast<Here>(meaning.index), token.range);
    add({.op = meaning.op, .operand = meaning.index, .constant = static_cast<double>(meaning.index)}, token.range, 1);
}

std::size_t ExpressionCompiler::arguments(std::size_t depth) {
    const Token& open = tokens_.take();
    std::size_t count = 0;
    for (bool more = tokens_.peek().text != ")"; more; more = tokens_.accept(",")) {
        conditional(depth + 1);
        ++count;
    }
    tokens_.expectClose(open);

    return count;
}

void ExpressionCompiler::call(const Token& token, const Meaning& meaning, std::size_t depth) {
    const std::size_t count = arguments(depth);
    std::size_t fewest = meaning.op == Op::Function ? program_.functions[meaning.index].arguments : 1;
    std::size_t most = fewest;
    if (meaning.op == Op::Builtin) {
        const Builtin& builtin = builtins()[meaning.index];
        fewest = builtin.fewestArguments;
        most = builtin.mostArguments;
        program_.drawsRandomNumbers = program_.drawsRandomNumbers || builtin.random;
    }
    if (count < fewest || count > most)
        tokens_.report(tokens_.fault(token, fmt::format("'{}' takes {}{} argument{}, not {}", token.text, fewest,
                                                        most > fewest ? fmt::format(" to {}", most) : "",
                                                        most == 1 ? "" : "s", count)));
    add({meaning.op, static_cast<std::uint8_t>(count), meaning.index}, tokens_.rangeFrom(token),
        1 - static_cast<int>(count));
}

void ExpressionCompiler::passOverUnknown(const Token& token, std::size_t depth) {
    std::vector<std::string> known(locals_.begin(), locals_.end());
    for (const auto& [name, meaning] : vocabulary_)
        known.push_back(name);
    tokens_.report(program_.unknownAt(token.range, "name", known, "declare it with 'param', 'let' or 'var'"));
    const std::size_t count = tokens_.peek().text == "(" ? arguments(depth) : 0;
    add({Op::Constant}, token.range, 1 - static_cast<int>(count));
}

} // namespace sward::lsys
