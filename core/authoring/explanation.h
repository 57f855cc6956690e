#pragma once

#include "core/authoring/reading.h"

#include <optional>

namespace sward::authoring {

struct Explanation {
    std::string usage;
    std::string meaning;
};

/// Of the word of the language, or the user's own name, that holds the byte.
std::optional<Explanation> explain(const Reading& reading, std::uint32_t position);

} // namespace sward::authoring
