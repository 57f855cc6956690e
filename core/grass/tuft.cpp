#include "core/grass/tuft.h"

#include "core/base/noise.h"

namespace sward {
namespace {

/// Upright quads would be mere lines from above.
constexpr float quadLean = 0.35F;

} // namespace

Tuft::Tuft(const GrassLayer& layer, const Root& root)
    : width(static_cast<float>(layer.width)), yaw(draw32(root.key, 0) * glm::two_pi<float>()),
      frame(static_cast<int>(root.key % atlasFrames)) {
    const auto variation = static_cast<float>(layer.variation);
    const float vigour = planarNoise(root.point * 0.55F, layer.seed) + draw32(root.key, 1) - 1;
    height = static_cast<float>(layer.height) * (1 + 0.8F * variation * vigour) * glm::mix(0.55F, 1.0F, root.cover);

    const float ripeness = planarNoise(root.point * 0.23F, layer.seed + 1) * 1.4F + draw32(root.key, 2) * 0.6F - 1;
    const float brightness = 1 + 0.5F * variation * (draw32(root.key, 3) - 0.5F);
    rootColour = layer.colour.linear() * (0.3F * brightness);
    tipColour = glm::mix(layer.colour.linear(), layer.tipColour.linear(),
                         std::clamp(0.7F + 1.1F * variation * ripeness, 0.0F, 1.0F)) *
                brightness;
}

glm::vec3 Tuft::corner(int quad, float side, float up, glm::vec3 groundNormal) const {
    const float angle = yaw + glm::two_pi<float>() * static_cast<float>(quad) / crossedQuads;
    const glm::vec2 across(std::cos(angle), std::sin(angle));
    const glm::vec2 foot = across * (side * width / 2);
    const glm::vec2 lean = glm::vec2(-across.y, across.x) * quadLean;
    const float slope = -glm::dot(foot, onGround(groundNormal)) / groundNormal.y;
    return glm::vec3(foot.x, slope, foot.y) + glm::normalize(glm::vec3(lean.x, 1, lean.y)) * (up * height);
}

} // namespace sward
