#pragma once

#include "core/authoring/reading.h"

namespace sward::authoring {

struct Candidate {
    std::string text;
    std::string meaning;
};

struct Completion {
    TextRange typed; ///< What a candidate replaces.
    std::vector<Candidate> candidates;
    /// Worth offering unasked. Single letters are modules too, so most typing is not the start of a name.
    bool likely = false;
};

Completion complete(const Reading& reading, std::uint32_t cursor);

} // namespace sward::authoring
