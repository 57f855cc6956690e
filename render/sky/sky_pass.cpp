#include "render/sky/sky_pass.h"

#include "render/sky/cloud_noise.h"

namespace sward {
namespace {

gl::Object uploadRadiance(const Grid<glm::vec3>& radiance, float gain = 1) {
    // Half floats end at 65,504.
    Grid<glm::vec3> scaled = radiance;
    for (glm::vec3& texel : scaled.values)
        texel = glm::min(texel * gain, 200.0F);
    gl::Object texture = gl::makeTexture(GL_RGBA16F, {scaled.width, scaled.height});
    gl::writeTexture(texture, scaled, GL_RGB, GL_FLOAT);
    return texture;
}

glm::vec2 cloudOffsetOf(const Scene& scene) {
    const double angle = glm::radians(scene.project->wind.direction);
    const Sky& sky = scene.project->sky;
    const double drift = sky.cloudSpeed * (scene.time + scene.windTimeOffset);
    return glm::mod(sky.cloudOffset + drift * glm::dvec2(std::cos(angle), std::sin(angle)), double{cloudTileMetres});
}

} // namespace

SkyPass::SkyPass() {
    static const Grid<std::uint16_t> coverage = buildCloudCoverage();
    cloudCoverage_ = gl::makeTexture(GL_R16, {coverage.width, coverage.height}, 1, GL_REPEAT);
    gl::writeTexture(cloudCoverage_, coverage, GL_RED, GL_UNSIGNED_SHORT);
}

void SkyPass::prepare(const Frame& frame, glm::vec3 groundAlbedo) {
    if (const Sky sky = frame.scene.sky(); !light_ || sky != sky_) {
        light_.reset();
        Daylight light(sky);
        skyView_ = uploadRadiance(light.skyView);
        if (sky.loadedHdri != sky_.loadedHdri) {
            hdri_ =
                sky.loadedHdri ? uploadRadiance(sky.loadedHdri->radiance, hdriGain_ = light.hdriGain) : gl::Object();
            if (sky.loadedHdri)
                glTextureParameteri(hdri_.name(), GL_TEXTURE_WRAP_S, GL_REPEAT);
        }
        sky_ = sky;
        light_ = std::move(light);
    }
    const Camera& camera = frame.view.camera;
    const glm::vec3 ahead(camera.target - camera.eye);
    const LightUniforms uniforms{
        .skyIrradiance = light_->skyIrradiance,
        .toSun = light_->toSun,
        .sunRadius = light_->sunRadius,
        .sunColour = light_->sunColour,
        .hazePerMetre = static_cast<float>(hazePerMetre(sky_, glm::length(ahead))),
        .horizonColour = light_->skyRadiance(normalisedOr(ahead * glm::vec3(1, 0, 1), axisZ) + 0.05F * axisY),
        .fogPerMetre = static_cast<float>(fogPerMetre(sky_)),
        .groundRadiance = light_->groundRadiance(groundAlbedo),
        .fogBase = frame.scene.ground->bounds().centre().y,
        .cloudSunColour = light_->cloudSunColour,
        .fogHeight = static_cast<float>(sky_.fogHeight),
        .cloudOffset = cloudOffsetOf(frame.scene),
        .cloudCover = light_->cloudCover,
        .overcast = sky_.hasWeather() ? static_cast<float>(sky_.overcast) : 0,
        .occlusion = static_cast<float>(sky_.occlusion),
        .stylised = static_cast<float>(sky_.stylised)};
    uniforms_.upload(std::array{uniforms});
    uniforms_.bindUniforms(LightBlock);
    glBindTextureUnit(SkyViewUnit, skyView_.name());
    glBindTextureUnit(CloudCoverageUnit, cloudCoverage_.name());
}

void SkyPass::draw(const Frame& frame, GLuint clouds) {
    // Make everything drawn so far opaque, whatever coverage it left in alpha.
    if (frame.display.transparent) {
        constexpr std::array<float, 4> opaque{0, 0, 0, 1};
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
        glClearBufferfv(GL_COLOR, 0, opaque.data());
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
    (frame.isDeferred() ? deferredProgram_ : program_)
        .with({frame.quality.macro(), sky_.loadedHdri ? "HDRI" : ""})
        .use();
    glUniform3f(SkyOptionsUniform, frame.display.transparent ? 1 : 0, light_->cloudCover > 0 ? 1 : 0,
                sky_.hasWeather() ? static_cast<float>(std::pow(1 - sky_.overcast, 4)) : 0);
    if (sky_.loadedHdri) {
        glUniform2f(HdriUniform, light_->hdriGain / hdriGain_, static_cast<float>(glm::radians(sky_.heading)));
        glBindTextureUnit(SecondInputUnit, hdri_.name());
    }
    glBindTextureUnit(PassUnit, clouds);
    if (!frame.isDeferred())
        return triangle_.draw(GL_TRIANGLES, 3);
    background_.compute(frame.view.size);
    glBindTextureUnit(BackgroundUnit, background_.name());
}

} // namespace sward
