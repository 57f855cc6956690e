#pragma once

#include "core/plant/kinship.h"

namespace sward {

/// The way from one step's figure to the next. Each limb is interpolated relative to its parent, so that a twist low on
/// the trunk swings the crown instead of squashing it.
class Transition {
public:
    Transition(Kinship kinship, const Figure& before, const Figure& after);

    const Kinship& kinship() const { return kinship_; }

    /// The limbs at `progress`, from 0 to 1.
    Spans at(float progress) const;

    /// The turtle's width for a stem, which the tapering rings do not keep.
    float widthAt(std::size_t limb, float progress) const;

private:
    /// A limb at one end, relative to its parent.
    struct Local {
        glm::quat rotation = noRotation;
        glm::vec3 offset{0}; ///< From the parent's tip; zero but for jumps and tucked corners.
        float length = 0;
        float width = 0;
        glm::quat baseRotation = noRotation; ///< This and the next are relative to the limb itself.
        glm::vec3 tipHeading = axisY;
    };

    struct End {
        Spans spans;
        std::vector<Local> locals;
        std::vector<glm::quat> rotations; ///< Of the turtle, in the world.
    };

    void placeWhole(std::size_t limb, End& end, const Share& share, const Figure& figure);
    void placeCollapsed(std::size_t limb, End& end, const Share& share, const Figure& figure, const End& other);
    void relateToParent(std::size_t limb, End& end) const;

    Kinship kinship_;
    End start_;
    End finish_;
    std::vector<std::uint8_t> joined_; ///< The limb's base is its parent's tip ring all the way.
};

/// Evenly spaced poses from 0 to 1, as few as let straight blends between them follow the path.
std::vector<Spans> sampleKeys(const std::function<Spans(float)>& at);

} // namespace sward
