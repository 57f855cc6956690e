#pragma once

#include "core/io/import/draft.h"

#include <algorithm>
#include <memory>

namespace sward::importing::cpfg {

struct Statement {
    enum Kind { Assignment, Effect, If, While, Do, Remark };

    Kind kind = Assignment;
    Formula target;
    Formula value; ///< Or the condition; or, as its text, the remark.
    std::vector<Statement> body;
    std::vector<Statement> otherwise;
};

using Block = std::vector<Statement>;

enum class Section { Growth, Decomposition, Homomorphism };

struct Production {
    Section section = Section::Growth;
    Modules left;
    Modules predecessor;
    Modules right;
    Block prelude;
    std::optional<Formula> condition;
    Block action;
    Modules successor;
    std::optional<Formula> probability;
};

/// A `#define`.
struct Macro {
    std::string name; ///< In the translation.
    std::optional<std::vector<std::string_view>> parameters;
    std::string text;
    /// If it means the same as a constant or a function as it does written out.
    std::optional<Formula> value;
};

/// One statement of a model, or a comment.
struct Item {
    enum Kind {
        Comment,
        Definition,
        System,
        Length,
        Seed,
        Ring,
        Ignore,
        Consider,
        Axiom,
        Array,
        External,
        Start,
        StartEach,
        EndEach,
        End,
        Depth,
        Rule
    };

    Kind kind = Comment;
    Spot spot;
    int lastLine = 0;
    std::string remark;
    std::size_t system = 0;      ///< Which of the file's L-systems it is in.
    std::string text;            ///< A comment; a system's label; the symbols of a list.
    std::vector<Formula> values; ///< Of a setting; or an array with its sizes, and then its first values.
    Block block;
    Production production; ///< An axiom is its successor, and a depth has its section.
    std::shared_ptr<const Macro> macro;
};

using Model = std::vector<Item>;

/// The first item of that kind in a system; null if there is none.
inline const Item* findItem(const Model& model, Item::Kind kind, std::size_t system = 0) {
    const auto found =
        std::ranges::find_if(model, [&](const Item& item) { return item.kind == kind && item.system == system; });
    return found == model.end() ? nullptr : &*found;
}

} // namespace sward::importing::cpfg
