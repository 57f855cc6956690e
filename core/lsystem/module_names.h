#pragma once

#include <set>
#include <string>
#include <string_view>

namespace sward::lsys {

/// The module names of more than one character, which decide how a run of letters is cut into modules.
class ModuleNames {
public:
    /// Starts with the turtle's own.
    ModuleNames();

    void declare(std::string_view name);

    /// Declares the names in `predecessor` that have the form of a long name, such as `Apex` or `internode`.
    void declareFromPredecessor(std::string_view predecessor);

    /// The module that `text` starts with: the longest declared name, or else one character.
    std::string_view leadingModule(std::string_view text) const;

    /// Whether a longer name starts with `name`.
    bool isPrefix(std::string_view name) const;

    std::size_t longest() const { return *lengths_.begin(); }

private:
    std::set<std::string, std::less<>> names_;
    std::set<std::size_t, std::greater<>> lengths_;
};

} // namespace sward::lsys
