#pragma once

#include "core/plant/pruning.h"
#include "core/plant/transition.h"
#include "core/plant/wilting.h"

namespace sward {

/// A plant at a whole age, with all that can befall it there.
struct Station {
    Figure figure;
    Wilting wilting;
    std::vector<Wounds> wounds; ///< By trim.

    /// With what the trims take shrunk by `falls`. Those for which there is none have taken it all.
    Figure under(float thirst, std::span<const glm::vec2> falls = {}) const;
    /// By piece: not 0 if nothing is left of it then.
    std::vector<std::uint32_t> gone(std::span<const glm::vec2> falls = {}) const;
};

/// From one station to the next, under any thirst and through any trim.
class Passage {
public:
    Passage(Kinship kinship, Station before, Station after)
        : kinship_(std::move(kinship)), before_(std::move(before)), after_(std::move(after)) {}

    const Kinship& kinship() const { return kinship_; }
    /// As if nothing were cut.
    Transition untouched() const { return {kinship_, before_.figure, after_.figure}; }
    Transition under(float thirst) const;

    /// The limbs, of which those that are gone before the beat starts draw nothing.
    std::vector<Part> partsIn(const Beat& beat) const;
    /// The limbs at the start of the beat. `way` is for its thirst.
    Spans at(const Beat& beat, const Transition& way) const;
    /// Evenly spaced over the beat.
    std::vector<Spans> keysOf(const Beat& beat) const;

private:
    Kinship kinship_;
    Station before_;
    Station after_;
};

} // namespace sward
