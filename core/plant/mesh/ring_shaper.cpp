#include "core/plant/mesh/ring_shaper.h"

#include "core/base/hash.h"
#include "core/base/noise.h"
#include "core/plant/mesh/tube_surface.h"

namespace sward {
namespace {

constexpr float maxFluting = 0.2F;
constexpr float maxButtress = 0.9F;

/// A multiplier for the radius. `radii` is the height in trunk radii, and `drift` turns the flutes along the stem.
float lobesAt(const lsys::MaterialDecl& material, float angle, float radii, float drift) {
    const auto lobes = static_cast<float>(material.lobes);
    const float flutes = 0.6F * std::cos(lobes * angle + drift) + 0.4F * std::sin(2 * angle - 1.7F * drift);
    const float lobe = glm::mod(std::round(lobes * angle / glm::two_pi<float>()), lobes);
    const float ridge = 0.5F + 0.5F * std::cos(lobes * angle);
    const float buttress = ridge * ridge * (0.6F + 0.4F * sample32(static_cast<std::uint32_t>(lobe), 0)) - 0.22F;
    return 1 + maxFluting * static_cast<float>(material.fluting) * flutes +
           maxButtress * static_cast<float>(material.buttress) * buttress * std::exp(-radii / 1.1F);
}

/// Moss grows in patches: low down, on top of limbs, and on the north side, which is -z.
glm::vec3 withMoss(const SurfacePoint& point, float amount, float weight) {
    const auto noise = [&](float frequency) {
        return static_cast<float>(valueNoise(point.position * frequency, 7)) - 0.5F;
    };
    const float damp = -0.5F * point.normal.z + 0.5F * point.normal.y +
                       0.7F * std::exp(-std::max(point.position.y, 0.0F)) - 0.3F * point.sky.w / 127 +
                       0.9F * noise(1.7F) + 0.6F * noise(4.3F);
    const float cover =
        weight * std::min(10 * amount, 1.0F) * glm::smoothstep(0.0F, 0.3F, damp + 1.5F * amount - 0.85F);
    const glm::vec3 moss =
        glm::mix(glm::vec3(0.035F, 0.055F, 0.016F), glm::vec3(0.1F, 0.125F, 0.03F), noise(3.1F) + 0.5F);
    return glm::mix(point.colour, moss, 0.9F * cover);
}

} // namespace

RingShaper::RingShaper(const lsys::Program& program) : profiles_{roundProfile()} {
    std::ranges::transform(program.profiles, std::back_inserter(profiles_), sampleProfile);
}

float RingShaper::maxRadius(const lsys::MaterialDecl& material, std::uint32_t profile) const {
    return profiles_[profile].radius * JointAttributes::flareAt(0) *
           static_cast<float>(1 + maxFluting * material.fluting + maxButtress * material.buttress);
}

void RingShaper::shape(const Ring& ring, const PackedPose& centre, const JointAttributes& attributes,
                       PackedPose* joints) const {
    const JointPose pose = centre.unpacked();
    const float rootRadius = attributes.rootRadiusOf(ring.node);
    const bool hasProfile = ring.profile + ring.nextProfile > 0;
    const float radii = rootRadius > 0 ? centre.along / rootRadius : 1e3F;
    const float radius = pose.size / JointAttributes::flareAt(radii);
    const float weight =
        hasProfile ? 1
                   : glm::smoothstep(minRoundness, minRoundness + 0.4F, attributes.roundnessOf(radius, ring.detail));
    const float blend = std::clamp(attributes.fractionAt(ring.node, centre.along), 0.0F, 1.0F);
    const float drift = 14 * centre.along / attributes.plantSize();
    // A profile is drawn as it is given, without the root flare.
    const auto scaleAt = [&](float angle, float height) {
        return (hasProfile ? 1 : JointAttributes::flareAt(height)) * lobesAt(*ring.material, angle, height, drift);
    };

    for (std::size_t side = 0; side < maxSides; ++side) {
        constexpr float delta = 0.1F;
        const float angle = angleOfSide(side, maxSides);
        const SampledProfile& from = profiles_[ring.profile];
        const SampledProfile& to = profiles_[ring.nextProfile];
        const float scale = scaleAt(angle, radii);
        const glm::vec3 outward = glm::mix(from.normals[side], to.normals[side], blend);
        const float around = (scaleAt(angle + delta, radii) - scaleAt(angle - delta, radii)) / (2 * delta * scale);
        const float upward = (scaleAt(angle, radii + 2 * delta) - scaleAt(angle, radii - 2 * delta)) / (4 * delta);

        const SurfacePoint plain = skinRingVertex(centre, angle);
        SurfacePoint point = plain;
        point.position =
            pose.position + pose.rotation * glm::mix(from.positions[side], to.positions[side], blend) * radius * scale;
        point.normal = pose.rotation *
                       normalisedOr(outward - around * glm::cross(axisY, outward) - upward * axisY, radialAt(angle));
        // The bark is mirrored around the stem. Sliding one half along the other hides that, if its grain allows.
        if (isUneven(*ring.material) &&
            (ring.material->bark == lsys::Bark::Furrowed || ring.material->bark == lsys::Bark::Fibrous))
            point.along += 1.3F * radius * std::sin(angle + glm::pi<float>() / 3);
        point = blendPoints(plain, point, weight);
        if (ring.material->moss > 0)
            point.colour = withMoss(point, static_cast<float>(ring.material->moss), weight);

        PackedPose& joint = joints[side] =
            jointFacing(point, centre.unpacked().rotation, radialAt(angle), centre.roundness());
        joint.size = glm::mix(pose.size, radius, weight);
        joint.position -= skinRingVertex(joint, angle).position - point.position;
    }
}

} // namespace sward
