#pragma once

#include "core/base/text_edit.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sward {

enum class Severity { Error, Warning };

/// Where something is wrong. Any part may be missing.
struct Place {
    std::string file;
    std::string jsonPath;
    int line = 0;   ///< From 1.
    int column = 0; ///< From 1, in characters.
    TextRange range;

    bool operator==(const Place&) const = default;
};

/// An edit that mends what a diagnostic is about.
struct Fix {
    std::string label;
    TextEdit edit;

    bool operator==(const Fix&) const = default;
};

struct Diagnostic {
    std::string message;
    Place place;
    Severity severity = Severity::Error;
    std::optional<Fix> fix;
    double excess = 0; ///< If the work is past its budget: at least how many times as large that would have to be.

    bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

/// The line and column at which `range` starts.
Place locate(std::string_view text, TextRange range);

/// `path:line:column: error: message`
std::string describe(const Diagnostic& diagnostic);

bool hasErrors(std::span<const Diagnostic> diagnostics);

} // namespace sward
