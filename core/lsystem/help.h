#pragma once

#include <string_view>

namespace sward::lsys {

/// What the editor says about a word of the language.
struct Help {
    std::string_view usage;
    std::string_view meaning;
};

} // namespace sward::lsys
