#include "core/plant/mesh/tube_surface.h"

#include "core/base/parallel.h"

#include <cassert>

namespace sward {

SurfacePoint blendPoints(const SurfacePoint& from, const SurfacePoint& to, float fraction) {
    return {glm::mix(from.position, to.position, fraction),
            normalisedOr(glm::mix(from.normal, to.normal, fraction), to.normal),
            glm::mix(from.colour, to.colour, fraction),
            glm::mix(from.u, to.u, fraction),
            glm::mix(from.along, to.along, fraction),
            glm::mix(from.sky, to.sky, fraction),
            glm::mix(from.sway, to.sway, fraction)};
}

namespace {

/// `radial` is `radialAt(angle)`.
SurfacePoint skinRingVertex(const PackedPose& joint, const JointPose& pose, float roundness, float angle,
                            glm::vec3 radial) {
    const glm::vec3 normal = pose.rotation * radial;
    return {pose.position + normal * pose.size * ringRadiusScale(angle, roundness),
            normal,
            pose.colour,
            barkCoordinateOf(angle, roundness) * pose.size,
            joint.along,
            joint.sky,
            joint.sway};
}

/// The inverse of `radialAt`, from π to 3π, within 2e-5 (Abramowitz and Stegun 1964, 4.4.47). `atan2` is much slower.
float angleOf(glm::vec3 direction) {
    const glm::vec2 size = glm::abs(xz(direction));
    const float slope = std::min(size.x, size.y) / std::max({size.x, size.y, 1e-30F});
    const float square = slope * slope;
    float angle =
        slope *
        (0.9998660F + square * (-0.3302995F + square * (0.1801410F + square * (-0.0851330F + square * 0.0208351F))));
    angle = size.x > size.y ? glm::half_pi<float>() - angle : angle;
    return glm::two_pi<float>() + std::copysign(direction.z < 0 ? glm::pi<float>() - angle : angle, direction.x);
}

} // namespace

SurfacePoint skinRingVertex(const PackedPose& joint, float angle) {
    return skinRingVertex(joint, joint.unpacked(), joint.roundness(), angle, radialAt(angle));
}

[[gnu::flatten]] PackedPose jointFacing(const SurfacePoint& point, glm::quat ring, glm::vec3 radial, float roundness) {
    radial = ring * radial;
    const float cosine = glm::dot(radial, point.normal);
    const glm::quat turn =
        cosine < -0.9999F ? glm::quat(0, headingOf(ring)) : glm::quat(1 + cosine, glm::cross(radial, point.normal));
    PackedPose joint =
        PackedPose::of({point.position, 0, glm::normalize(turn * ring), glm::min(point.colour, 1.0F)}, roundness);
    joint.along = point.along;
    joint.sky = glm::round(point.sky);
    joint.sway = point.sway;
    return joint;
}

std::vector<SurfacePoint> skinShapedRings(const PlantMesh& mesh, const PackedPose* poses) {
    std::vector<SurfacePoint> vertices(maxSides * mesh.shapedRings.size());
    parallelEach(vertices.size(), [&](std::size_t vertex) {
        vertices[vertex] = skinRingVertex(poses[mesh.ringCount + vertex], angleOfSide(vertex % maxSides, maxSides));
    });
    return vertices;
}

TubeSurface::TubeSurface(const PlantMesh& mesh, const PackedPose* poses, std::span<const SurfacePoint> shaped,
                         std::span<const std::uint32_t> rings) {
    rings_.reserve(rings.size());
    for (const std::uint32_t ring : rings) {
        const std::uint32_t first = mesh.firstVertexJointOf(ring);
        rings_.push_back({poses[ring].unpacked(), &poses[ring], poses[ring].roundness(),
                          first == noNode ? nullptr : &shaped[first - mesh.ringCount]});
    }
}

SurfacePoint TubeSurface::at(const Ring& ring, float angle, glm::vec3 radial) {
    if (!ring.vertices)
        return skinRingVertex(*ring.packed, ring.pose, ring.roundness, angle, radial);
    const float side = glm::fract(angle / glm::two_pi<float>()) * maxSides;
    const auto before = static_cast<std::uint32_t>(side);
    return blendPoints(ring.vertices[before % maxSides], ring.vertices[(before + 1) % maxSides],
                       side - static_cast<float>(before));
}

[[gnu::flatten]] SurfacePoint TubeSurface::at(std::size_t ring, float angle) const {
    return at(rings_[ring], angle, radialAt(angle));
}

// Inlining drops the work on all but the distance.
[[gnu::flatten]] float TubeSurface::signedDistanceTo(glm::vec3 point) const {
    return project(point).second;
}

[[gnu::flatten]] std::pair<SurfacePoint, float> TubeSurface::project(glm::vec3 point) const {
    assert(rings_.size() > 1);
    std::size_t band = 0;
    float fraction = 0;
    float nearest = std::numeric_limits<float>::max();
    for (std::size_t lower = 0; lower + 1 < rings_.size(); ++lower) {
        const glm::vec3 offset = point - rings_[lower].pose.position;
        const glm::vec3 axis = rings_[lower + 1].pose.position - rings_[lower].pose.position;
        const float along = std::clamp(glm::dot(offset, axis) / (glm::dot(axis, axis) + 1e-30F), 0.0F, 1.0F);
        if (const glm::vec3 gap = offset - along * axis; glm::dot(gap, gap) < nearest) {
            nearest = glm::dot(gap, gap);
            band = lower;
            fraction = along;
        }
    }
    const Ring& lower = rings_[band];
    const Ring& upper = rings_[band + 1];
    const glm::vec3 centre = lower.pose.position + fraction * (upper.pose.position - lower.pose.position);
    const glm::vec3 local =
        glm::conjugate(nlerp(lower.pose.rotation, upper.pose.rotation, fraction)) * (point - centre);
    const float angle = angleOf(local);
    const glm::vec3 radial = normalisedOr({local.x, 0, local.z}, axisZ);
    SurfacePoint found = blendPoints(at(lower, angle, radial), at(upper, angle, radial), fraction);

    // Beyond the last ring, the tube counts as ending in a hemisphere.
    const float radius = glm::distance(found.position, centre);
    const glm::vec3 outward = normalisedOr(point - centre, found.normal);
    if (fraction == 1 && band + 2 == rings_.size()) {
        found.normal = outward;
        found.along += radius * std::atan2(std::max(local.y, 0.0F), glm::length(xz(local)));
    }
    found.position = centre + radius * outward;
    return {found, glm::distance(point, centre) - radius};
}

} // namespace sward
