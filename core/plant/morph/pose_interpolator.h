#pragma once

#include "core/plant/morph/correspondence.h"

namespace sward {

/// Interpolates between the posed skeletons of two consecutive steps. Each node is interpolated in its parent's space
/// (forward kinematics), so a twist low on the trunk swings the crown instead of squashing it.
class PoseInterpolator {
public:
    PoseInterpolator(Correspondence correspondence, const PosedSkeleton& before, const PosedSkeleton& after);

    const Correspondence& correspondence() const { return correspondence_; }

    /// The poses of the merged nodes at `progress`, from 0 to 1.
    Keyframe at(float progress) const;

    /// The stem's turtle width, which cannot be recovered from the tapered rings.
    float widthAt(std::size_t node, float progress) const;

private:
    /// A node's transform relative to its parent, at one end of the transition.
    struct Local {
        glm::quat rotation = identityRotation;
        glm::vec3 offset{0}; ///< From the parent's tip; zero except for jumps and tucked corners.
        float length = 0;
        float width = 0;
        glm::quat baseRotation = identityRotation; ///< This and `tipRotation` are in the node's own space.
        glm::quat tipRotation = identityRotation;
    };

    struct EndState {
        Keyframe poses;
        FlatArray<Local> locals;
        FlatArray<glm::quat> rotations; ///< World-space turtle orientations.
    };

    void placePresent(std::size_t node, EndState& end, const NodeSlice& slice, const PosedSkeleton& posed);
    void placeCollapsed(std::size_t node, EndState& end, const NodeSlice& slice, const PosedSkeleton& posed,
                        const EndState& other);
    void computeLocal(std::size_t node, EndState& end) const;

    Correspondence correspondence_;
    EndState start_;
    EndState finish_;
    std::vector<std::uint8_t> joined_; ///< Per node: its base is its parent's tip ring throughout.
};

/// Samples evenly spaced keyframes from 0 to 1, doubling their density until linear interpolation is accurate.
std::vector<Keyframe> sampleAdaptively(const std::function<Keyframe(float)>& at);

} // namespace sward
