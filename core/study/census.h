#pragma once

#include "core/plant/grower.h"

namespace sward::study {

/// How often each rule fired on the way to a plant's last step.
struct Census {
    std::vector<std::uint64_t> firings; ///< By rule. An `interpret` rule's are those of the last drawing.
    std::vector<bool> everFired;
};

/// Like all of this folder, it throws a `Fault` if the plant does not grow.
Census takeCensus(Grower& grower);

} // namespace sward::study
