#pragma once

#include "core/plant/passage.h"

namespace sward {

/// Every piece that a plant has during some steps, posed through them all. A file with one mesh needs this form.
struct LifeStory {
    std::vector<Part> parts;
    std::vector<Spans> keys; ///< The last is no moment of the growth: it has every part at its full size.
};

// `passages` follow one another, and are made with `CornerLoss::Replace`. The steps of beats count from that of the
// first passage, as 0.

/// The parts that `tellLifeStory` will give.
std::size_t countLifeParts(std::span<const Passage> passages);

/// Where to take keys, in beats from the start of the first: as many as keep a straight line between them
/// near the true path, up to `wanted`. The ends of
/// beats are kept as long as `most` allows.
std::vector<double> chooseKeyPlaces(std::span<const Passage> passages, std::span<const Beat> beats, std::size_t wanted,
                                    std::size_t most);

/// With a key at the start of each of `moments`.
LifeStory tellLifeStory(std::span<const Passage> passages, std::span<const Beat> moments);

} // namespace sward
