#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// L-systems as the language's manual defines them, in the plainest way. It shares no code with the real rewriter.
namespace sward::test::plain {

struct Module {
    char name;
    std::vector<double> values;

    bool operator==(const Module&) const = default;
};

using Word = std::vector<Module>;

/// `(parameter*factor + offset) % 7`; without a parameter, the offset alone.
struct Term {
    std::optional<std::size_t> parameter;
    int factor = 1;
    int offset = 0;
};

struct Template {
    char name;
    std::vector<Term> terms;
};

struct Pattern {
    char name;
    std::size_t arity = 0;
};

struct Rule {
    std::vector<Pattern> left, predecessor, right;
    std::optional<Term> belowFour; ///< The condition.
    std::vector<Template> successor;
};

struct System {
    std::string ignored;
    std::vector<Template> axiom;
    std::vector<Rule> rules;

    static System random(std::uint64_t seed);

    std::string text() const;
    Word start() const;
    /// Counts in `inContext` the modules that a rule with a context rewrote.
    Word step(const Word& word, std::size_t& inContext) const;
};

} // namespace sward::test::plain
