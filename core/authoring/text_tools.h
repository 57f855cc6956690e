#pragma once

#include "core/authoring/reading.h"

#include <optional>

namespace sward::authoring {

struct BracketPair {
    std::uint32_t own;
    std::optional<std::uint32_t> partner;
};

/// For the bracket, brace or parenthesis beside the cursor, if there is one.
std::optional<BracketPair> matchBracket(const Reading& reading, std::uint32_t cursor);

/// Makes comments of the lines that `selection` touches or, if they all are, text again.
TextEdit toggleComments(const Reading& reading, TextRange selection);

/// A number of the text, with its sign if it has one of its own.
struct Numeral {
    TextRange text;
    double value = 0;
    int decimals = 0;

    /// `notches` count in its last digit. Part of a notch adds a digit.
    TextEdit turned(double notches) const;
};

std::optional<Numeral> numeralAt(const Reading& reading, std::uint32_t position);

} // namespace sward::authoring
