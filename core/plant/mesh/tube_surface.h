#pragma once

#include "core/plant/mesh/plant_mesh.h"

namespace sward {

/// A point on a stem's bark, with all that a vertex there is shaded by.
struct SurfacePoint {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec3 colour;
    float u; ///< The bark's coordinates in metres: around the stem, and along it.
    float along;
    glm::vec4 sky;
    glm::vec2 sway;
};

SurfacePoint blendPoints(const SurfacePoint& from, const SurfacePoint& to, float fraction);

/// The unit vector at `angle` around +Y, from +Z toward +X, as a ring's vertices are laid out.
inline glm::vec3 radialAt(float angle) {
    return {std::sin(angle), 0, std::cos(angle)};
}

inline float angleOfSide(std::size_t side, std::size_t sides) {
    return glm::two_pi<float>() * static_cast<float>(side) / static_cast<float>(sides);
}

/// Where `joint` puts the vertex at `angle` of a ring.
SurfacePoint skinRingVertex(const PackedPose& joint, float angle);

/// A joint at `point`, turned from `ring` so that its local `radial` becomes the point's normal. It has no size yet.
PackedPose jointFacing(const SurfacePoint& point, glm::quat ring, glm::vec3 radial, float roundness);

/// The vertices of the mesh's shaped rings at one keyframe, in the order of their joints.
std::vector<SurfacePoint> skinShapedRings(const PlantMesh& mesh, const PackedPose* poses);

/// The surface of a mesh's tube through some of its rings, at one keyframe, once their joints are posed.
class TubeSurface {
public:
    /// `poses` are the keyframe's, and `shaped` is from `skinShapedRings`.
    TubeSurface(const PlantMesh& mesh, const PackedPose* poses, std::span<const SurfacePoint> shaped,
                std::span<const std::uint32_t> rings);

    /// The point at `angle` around one of the rings.
    SurfacePoint at(std::size_t ring, float angle) const;
    std::size_t size() const { return rings_.size(); }

    // These need at least two rings.
    /// The nearest point on the tube, and the signed distance to it.
    std::pair<SurfacePoint, float> project(glm::vec3 point) const;
    float signedDistanceTo(glm::vec3 point) const;

private:
    /// Unpacked once, since a collar samples it hundreds of times.
    struct Ring {
        JointPose pose;
        const PackedPose* packed;
        float roundness;
        const SurfacePoint* vertices; ///< Null unless the ring is shaped.
    };

    static SurfacePoint at(const Ring& ring, float angle, glm::vec3 radial);

    std::vector<Ring> rings_;
};

} // namespace sward
