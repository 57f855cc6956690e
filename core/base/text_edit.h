#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sward {

/// A range of bytes in a text.
struct TextRange {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
    bool contains(std::uint32_t position) const { return begin <= position && position < end; }
    /// A cursor just behind the range is still at it.
    bool touches(std::uint32_t position) const { return begin <= position && position <= end; }

    bool operator==(const TextRange&) const = default;
};

/// Puts `text` in the place of `range`.
struct TextEdit {
    TextRange range;
    std::string text;

    /// The smallest edit of whole characters that makes `after` of `before`.
    static TextEdit between(std::string_view before, std::string_view after);

    std::string appliedTo(std::string_view whole) const;
    /// Where another range of the old text lies in the new one.
    TextRange moved(TextRange other) const;

    bool operator==(const TextEdit&) const = default;
};

/// The line that holds `position`, without its line break.
TextRange lineAround(std::string_view text, std::uint32_t position);

} // namespace sward
