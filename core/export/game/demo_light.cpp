#include "core/export/game/demo_light.h"

#include "core/scene/daylight.h"

namespace sward {

DemoLight::DemoLight(const Project& project, const Camera& camera, glm::vec3 groundAlbedo)
    : clouds(project.sky.hasWeather() ? project.sky.clouds * (1 - project.sky.overcast) : 0),
      fogPerMetre(hazePerMetre(project.sky, glm::distance(camera.eye, camera.target)) +
                  0.5 * sward::fogPerMetre(project.sky)) {
    const Daylight light(project.sky);
    const glm::vec3 gain = project.post.gain() * snowExposure(project.season);
    toSun = light.toSun;
    sunColour = gain * light.sunColour;
    skyAmbient = gain * light.skyAmbient();
    groundAmbient = gain * light.groundRadiance(groundAlbedo);

    const glm::vec3 ahead = normalisedOr(glm::vec3(camera.target - camera.eye) * glm::vec3(1, 0, 1), axisZ);
    const auto radianceAt = [&](glm::vec3 bearing, float y) {
        return gain * compressSky(light.skyRadiance(bearing * std::sqrt(1 - y * y) + axisY * y));
    };
    horizon = radianceAt(ahead, 0.02F);
    zenith = radianceAt(ahead, 0.9F);
    const glm::vec3 sunward = normalisedOr(toSun * glm::vec3(1, 0, 1), axisZ);
    for (int column = 0; column < 7; ++column) {
        const glm::vec3 bearing = glm::angleAxis(glm::radians(30 * static_cast<float>(column)), axisY) * sunward;
        for (int row = 0; row < 10; ++row) {
            const glm::vec3 colour = radianceAt(bearing, static_cast<float>(row * row) / 81);
            clearSky.insert(clearSky.end(), {colour.r, colour.g, colour.b});
        }
    }
}

} // namespace sward
