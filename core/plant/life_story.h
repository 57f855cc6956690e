#pragma once

#include "core/plant/transition.h"

namespace sward {

/// Every piece that a plant ever has, posed through its whole growth. A file with one mesh needs this form.
struct LifeStory {
    std::vector<Part> parts;
    std::vector<double> ages; ///< Of each key but the last.
    std::vector<Spans> keys;  ///< The last is no moment of the growth: it has every part at its full size.
};

/// The parts that `tellLifeStory` will give.
std::size_t countLifeParts(std::span<const Transition> transitions);

/// Ages from -1 to the last step at which to take keys: what the transitions need, thinned to about `wanted`. Whole
/// ages are kept as long as `most` allows.
std::vector<double> chooseKeyAges(std::span<const Transition> transitions, std::size_t wanted, std::size_t most);

/// `transitions` are all of a plant's, starting with the one out of nothing, and made with `CornerLoss::Replace`.
LifeStory tellLifeStory(std::span<const Transition> transitions, std::vector<double> ages);

} // namespace sward
