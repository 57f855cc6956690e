#include "core/scene/daylight.h"

#include "core/base/geometry.h"

namespace sward {

// The sun of an equinox, 30° from the equator.
Daylight::Daylight(const Sky& sky) {
    const auto sinceDawn = static_cast<float>(glm::radians((sky.hour - 6) * 15));
    const glm::vec3 place(std::cos(sinceDawn), 0.866F * std::sin(sinceDawn), 0.5F * std::sin(sinceDawn));
    toSun = glm::angleAxis(static_cast<float>(glm::radians(-sky.heading)), axisY) *
            glm::normalize(glm::vec3(place.x, std::max(place.y, 0.02F), place.z));

    // Low light has come through more air, which takes the blue first. The colours are those of mid-afternoon.
    const float furtherAir = 1 / (toSun.y + 0.09F) - 1.42F;
    sun = glm::vec3(1.75F, 1.52F, 1.15F) * glm::exp(furtherAir * glm::vec3(-0.012F, -0.09F, -0.21F)) *
          glm::smoothstep(-0.04F, 0.03F, place.y);

    const float dusk = glm::smoothstep(0.5F, -0.05F, place.y);
    const float night = 1 - 0.7F * glm::smoothstep(0.02F, -0.22F, place.y);
    const auto byHour = [&](glm::vec3 day, glm::vec3 evening) { return glm::mix(day, evening, dusk) * night; };
    fromAbove = byHour({0.42F, 0.54F, 0.70F}, {0.27F, 0.27F, 0.40F});
    fromBelow = byHour({0.24F, 0.25F, 0.15F}, {0.13F, 0.11F, 0.09F});
    horizon = byHour({0.72F, 0.84F, 0.98F}, {0.92F, 0.60F, 0.42F});
    zenith = byHour({0.10F, 0.28F, 0.78F}, {0.08F, 0.13F, 0.36F});
}

} // namespace sward
