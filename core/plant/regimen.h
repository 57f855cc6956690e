#pragma once

#include "core/model/site.h"
#include "core/model/stage.h"

namespace sward {

/// What holds during one step.
struct Care {
    std::string table;
    std::map<std::string, double> values;
    Site site;
    std::size_t stop = 0; ///< How often the plant has been transplanted.

    bool operator==(const Care&) const = default;
};

/// Something that takes branches off. Lengths are in the plant's own metres, from its root.
struct Trim {
    enum Kind { Branch, Shears, Teeth };

    Kind kind = Branch;
    double buds = 0;
    std::uint64_t key = 0; ///< Of the branch.
    PruneShape shape = PruneShape::Top;
    double keep = 1;
    double reach = 0;
    double bite = 0;
    std::vector<glm::vec2> way; ///< That an animal takes; with none, it gets everywhere.
    double radius = 0;

    bool operator==(const Trim&) const = default;
};

/// All that is done to one species of plant, step by step. It knows no seconds, so two that are equal grow alike.
struct Regimen {
    std::map<int, Care> cares;              ///< Each holds from its step to the next one's.
    std::map<int, std::vector<Trim>> trims; ///< By the step whose word they cut.
    int lastStep = 0;

    /// For the step that starts from `step`.
    const Care& careAt(int step) const {
        static const Care none;
        const auto later = cares.upper_bound(std::max(step, 0));
        return later == cares.begin() ? none : std::prev(later)->second;
    }

    std::span<const Trim> trimsAt(int step) const {
        return trims.contains(step) ? std::span(trims.at(step)) : std::span<const Trim>();
    }

    bool operator==(const Regimen&) const = default;
};

/// A stretch of a plant's life that one mesh shows: a step, or a part of one in which something else happens too. Each
/// pair gives a value at its start and at its end.
struct Beat {
    int step = -1; ///< It lies between this step and the next.
    glm::vec2 progress{0, 1};
    glm::vec2 thirst{0};
    std::vector<glm::vec2> falls; ///< For each trim of the next step's word: how far what it takes has shrunk.
    Morphing morphing = Morphing::Lineage;
    std::size_t phase = 0; ///< How often the plant has turned into another species.
    bool turns = false;    ///< It does so in this beat, from how the beat before left it.

    /// The same, standing still that far through it.
    Beat frozenAt(float share) const {
        Beat still = *this;
        const auto freeze = [share](glm::vec2& pair) {
            pair = glm::vec2(pair.x == pair.y ? pair.x : glm::mix(pair.x, pair.y, share));
        };
        freeze(still.progress);
        freeze(still.thirst);
        std::ranges::for_each(still.falls, freeze);
        still.turns = false;
        return still;
    }

    bool operator==(const Beat&) const = default;
};

} // namespace sward
