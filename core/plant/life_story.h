#pragma once

#include "core/plant/passage.h"

namespace sward {

/// Every piece that a plant ever has, posed through its whole growth. A file with one mesh needs this form.
struct LifeStory {
    std::vector<Part> parts;
    std::vector<Spans> keys; ///< The last is no moment of the growth: it has every part at its full size.
};

// `passages` are all of a plant's, starting with the one out of nothing, and made with `CornerLoss::Replace`.

/// The parts that `tellLifeStory` will give.
std::size_t countLifeParts(std::span<const Passage> passages);

/// Where to take keys, in beats from the start of the first: what they need, thinned to about `wanted`. The ends of
/// beats are kept as long as `most` allows.
std::vector<double> chooseKeyPlaces(std::span<const Passage> passages, std::span<const Beat> beats, std::size_t wanted,
                                    std::size_t most);

/// With a key at the start of each of `moments`.
LifeStory tellLifeStory(std::span<const Passage> passages, std::span<const Beat> moments);

} // namespace sward
