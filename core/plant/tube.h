#pragma once

#include "core/look/shape.h"

namespace sward {

/// The rings of one stem, each on a joint of its own. They count from the base, which is ring 0.
struct Tube {
    std::uint32_t intervals = 1;
    std::uint32_t sides = 3;     ///< Of the rings between its ends.
    std::uint32_t baseSides = 3; ///< This and the next are at least as many.
    std::uint32_t tipSides = 3;
    bool ownsBase = true; ///< Or else its base is a ring of another tube's vertices.
    bool closedBase = true;
    bool closedTip = true;

    std::uint32_t baseJoint = 0;
    std::uint32_t nextJoint = 0; ///< Of ring 1. The others follow.
    std::uint32_t baseVertex = 0;
    std::uint32_t firstVertex = 0; ///< Where its own start, with the ring at its tip.
    std::uint32_t firstIndex = 0;

    std::uint32_t tipJoint() const { return nextJoint + intervals - 1; }
    std::size_t vertices() const;
    std::size_t indices() const;

    /// Into the room that was made for it.
    void write(Shape& shape) const;
};

} // namespace sward
