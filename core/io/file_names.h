#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

namespace sward {

/// A user's name as part of a file's, on any system: letters of any script, digits, `-` and `_`.
std::string safeName(const std::string& name);

/// Hands out names that differ even where case does not count.
class NameRegister {
public:
    /// `wanted`, with `separator` and a number after it if it has been given out.
    std::string take(const std::string& wanted, char separator = ' ');
    std::string takeSafe(const std::string& wanted) { return take(safeName(wanted), '_'); }

private:
    std::set<std::string> taken_;
};

/// With the number in place of the `%d` or `%04d` in the file's name. Nothing if it has none.
std::optional<std::filesystem::path> numbered(const std::filesystem::path& pattern, std::int64_t number);

} // namespace sward
