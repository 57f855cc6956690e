#include "core/base/unique_name.h"

namespace sward {

std::string withNextNumber(const std::string& name) {
    constexpr std::size_t maxDigits = 9;
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    if (digits < 2 || name[digits - 1] != ' ' || digits == name.size() || name.size() - digits > maxDigits)
        return name + " 2";
    return name.substr(0, digits) + std::to_string(std::stoi(name.substr(digits)) + 1);
}

} // namespace sward
