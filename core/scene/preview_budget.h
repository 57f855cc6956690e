#pragma once

#include "core/lsystem/limits.h"

#include <algorithm>
#include <map>

namespace sward {

/// How large the editor lets each species grow before it asks.
class PreviewBudget {
public:
    lsys::Budget of(int species) const {
        const double factor = factorOf(species);
        const auto raised = [factor](std::uint64_t usual, std::uint64_t most) {
            return std::min(static_cast<std::uint64_t>(static_cast<double>(usual) * factor), most);
        };
        const lsys::Budget whole;
        return {.modules = raised(2'000'000, whole.modules),
                .work = raised(200'000'000, whole.work),
                // One frame of a larger plant would take seconds without a GPU.
                .triangles = raised(inSoftware_ ? 1'500'000 : 12'000'000, whole.triangles),
                .isPreview = true,
                .forSoftware = inSoftware_};
    }

    void drawInSoftware(bool inSoftware) { inSoftware_ = inSoftware; }

    /// `excess` is that of the diagnostic which stopped the species.
    bool canRaise(int species, double excess) const { return factorOf(species) * excess < highestFactor; }
    void raise(int species, double excess) {
        factors_[species] = std::min(factorOf(species) * std::max(excess * 1.1, 2.0), highestFactor);
    }
    void raiseAs(int species, int model) { factors_[species] = factorOf(model); }

    void forgetRaises() { factors_.clear(); }

private:
    static constexpr double highestFactor = 25;

    double factorOf(int species) const { return factors_.contains(species) ? factors_.at(species) : 1; }

    bool inSoftware_ = false;
    std::map<int, double> factors_;
};

} // namespace sward
