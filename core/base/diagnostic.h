#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sward {

enum class Severity { Error, Warning };

/// A range of bytes in a text.
struct TextRange {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    bool operator==(const TextRange&) const = default;
};

/// Where something is wrong. Any part may be missing.
struct Place {
    std::string file;
    std::string jsonPath;
    int line = 0;   ///< From 1.
    int column = 0; ///< From 1, in characters.
    TextRange range;

    bool operator==(const Place&) const = default;
};

struct Diagnostic {
    std::string message;
    Place place;
    Severity severity = Severity::Error;

    bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

/// The line and column at which `range` starts.
Place locate(std::string_view text, TextRange range);

/// `path:line:column: error: message`
std::string describe(const Diagnostic& diagnostic);

bool hasErrors(std::span<const Diagnostic> diagnostics);

} // namespace sward
