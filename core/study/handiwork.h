#pragma once

#include "core/plant/grower.h"

namespace sward::study {

/// For each piece of the drawing of `step`, whether `rule` made it; a null rule is the axiom. A module stays the rule's
/// work while other rules rewrite it under the same name, decompose it or interpret it. If none of its own work is
/// drawn, what grew from that counts instead.
std::vector<bool> handiworkOf(Grower& grower, const lsys::Rule* rule, int step);

} // namespace sward::study
