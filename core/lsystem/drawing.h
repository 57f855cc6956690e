#pragma once

#include "core/lsystem/chronicle.h"
#include "core/lsystem/environment.h"
#include "core/lsystem/limits.h"
#include "core/lsystem/skeleton.h"
#include "core/lsystem/word.h"

namespace sward::lsys {

class Shade;

/// The turtle's drawing of a word, after the `interpret` rules. `byModule` fills the skeleton's tables of modules.
Result<Skeleton> draw(const Word& word, const Environment& environment, const Budget& budget, bool byModule = false,
                      Chronicle* chronicle = nullptr);

/// Where the turtle is, and where it heads, when it comes to each module. Positions are at the plant's scale.
struct Survey {
    std::vector<glm::dvec3> positions;
    std::vector<glm::dvec3> headings;
    std::shared_ptr<const Shade> shade; ///< If the rules ask for light.
};

Result<Survey> survey(const Word& word, const Environment& environment, const Budget& budget);

} // namespace sward::lsys
