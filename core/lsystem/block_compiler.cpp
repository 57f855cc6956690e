#include "core/lsystem/block_compiler.h"

#include "core/lsystem/limits.h"

#include <fmt/format.h>

#include <algorithm>

namespace sward::lsys {

std::optional<Entry> BlockCompiler::compile() {
    if (tokens_.peek().kind != TokenKind::Punctuation || tokens_.peek().text != "{")
        return std::nullopt;
    const Entry entry = expressions_.here();
    block(0);
    expressions_.add({Op::End}, {});
    program_.mostLocals = std::max(program_.mostLocals, locals_.size());
    return entry;
}

void BlockCompiler::block(std::size_t depth) {
    const Token& open = tokens_.peek();
    if (depth > maxNesting)
        throw tokens_.fault(open, fmt::format("these blocks nest deeper than the limit of {}", maxNesting));
    tokens_.expect("{");
    while (!tokens_.accept("}")) {
        if (tokens_.atEnd() || tokens_.peek().kind == TokenKind::Arrow)
            throw tokens_.fault(open, "this '{' is never closed; add a '}', and indent the lines of a block");
        if (!tokens_.accept(";"))
            statement(depth);
    }
}

void BlockCompiler::statement(std::size_t depth) {
    const Entry start = expressions_.here();
    const TextRange keyword = tokens_.peek().range;
    if (tokens_.accept(TokenKind::Keyword, "if")) {
        choice(depth);
    } else if (tokens_.accept(TokenKind::Keyword, "while")) {
        const Entry toEnd = test();
        block(depth + 1);
        expressions_.add({.op = Op::Repeat, .operand = start}, keyword);
        expressions_.landHere(toEnd);
    } else if (tokens_.accept(TokenKind::Keyword, "do")) {
        block(depth + 1);
        if (!tokens_.accept(TokenKind::Keyword, "while"))
            throw tokens_.unexpected("'while'");
        const Entry toEnd = test();
        expressions_.add({.op = Op::Repeat, .operand = start}, keyword);
        expressions_.landHere(toEnd);
    } else {
        assignment();
    }
}

void BlockCompiler::choice(std::size_t depth) {
    const Entry toOther = test();
    block(depth + 1);
    if (!tokens_.accept(TokenKind::Keyword, "else"))
        return expressions_.landHere(toOther);
    const Entry toEnd = expressions_.add({Op::Jump}, {});
    expressions_.landHere(toOther);
    if (tokens_.accept(TokenKind::Keyword, "if"))
        choice(depth + 1);
    else
        block(depth + 1);
    expressions_.landHere(toEnd);
}

Entry BlockCompiler::test() {
    const Token& open = tokens_.peek();
    tokens_.expect("(");
    expressions_.compileOperand();
    tokens_.expectClose(open);
    return expressions_.add({Op::JumpUnless}, open.range, -1);
}

void BlockCompiler::assignment() {
    const Token& name = tokens_.expect(TokenKind::Name, "an assignment, 'if' or 'while'");
    Instruction store{Op::SetLocal, 0,
                      static_cast<std::uint32_t>(std::ranges::find(locals_, name.text) - locals_.begin())};
    const auto declared = store.operand < locals_.size() ? vocabulary_.end() : vocabulary_.find(name.text);
    if (declared != vocabulary_.end() && declared->second.op == Op::Variable) {
        const std::uint32_t variable = assigned_.emplace_back(declared->second.index);
        store = {Op::SetVariable, expressions_.compileIndices(name, variable), variable};
    } else if (declared != vocabulary_.end() && !declared->second.givenByLanguage) {
        throw tokens_.fault(name,
                            fmt::format("'{}' cannot be assigned; declare it with 'var' to let it change", name.text));
    } else if (tokens_.peek().text == "[") {
        throw tokens_.fault(name, fmt::format("'{0}' is no array; declare it as in 'var {0}[10]'", name.text));
    }
    const TextRange target = tokens_.rangeFrom(name);
    tokens_.expect("=");
    expressions_.compileOperand();
    // Only now, so that `count = count + 1` without a `var` is an unknown name and not always 1.
    if (store.op == Op::SetLocal && store.operand == locals_.size())
        locals_.push_back(name.text);
    expressions_.add(store, target, -1 - store.arguments);
    if (!tokens_.atEnd() && tokens_.peek().kind != TokenKind::Arrow && tokens_.peek().text != "}")
        tokens_.expect(";");
}

} // namespace sward::lsys
