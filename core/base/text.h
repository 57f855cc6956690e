#pragma once

#include "core/base/result.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sward {

// <cctype> depends on the locale, which Qt sets from the environment.
constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool isLower(char c) {
    return c >= 'a' && c <= 'z';
}
constexpr bool isUpper(char c) {
    return c >= 'A' && c <= 'Z';
}
constexpr bool isSpace(char c) {
    return c == ' ' || c == '\n';
}
constexpr bool isAscii(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}
constexpr bool isContinuationByte(char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80;
}

std::string lowerCase(std::string_view text);
std::string_view withoutByteOrderMark(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// Fails at the first byte that is not UTF-8.
Result<> requireUtf8(std::string_view text);

/// The whole of `text` as a finite number.
std::optional<double> parseNumber(std::string_view text);

/// Appends `value` to 6 significant digits.
void appendNumber(std::string& text, double value);

/// 1234567 as "1,234,567".
std::string withCommas(std::uint64_t count);

/// "12 kB", "3.4 MB".
std::string inBytes(std::uint64_t count);

/// With U+FFFD in place of what is not UTF-8, as a file's name need not be.
std::string validUtf8(const std::string& text);

/// Nothing when none is near.
std::optional<std::string> nearestName(std::string_view name, std::span<const std::string> known);

/// "1 step", "2,000 steps".
std::string counted(std::uint64_t count, std::string_view noun);

/// "; did you mean 'x'?" for the known name nearest to `name`, or nothing when none is near.
std::string suggestion(std::string_view name, std::span<const std::string> known);

} // namespace sward
