#include "render/sky/cloud_pass.h"

#include "render/sky/cloud_noise.h"

namespace sward {

void CloudPass::draw(const Frame& frame, const Daylight& light) {
    if (frame.quality.isPreview || frame.display.transparent || light.cloudCover == 0) {
        glClearTexImage(clouds_.name(), 0, GL_RGBA, GL_FLOAT, nullptr);
        return;
    }
    if (billows_.name() == 0) {
        static const std::vector<std::uint8_t> texels = buildCloudBillows();
        billows_ = gl::makeVolume(GL_R8, glm::ivec3(billowTexels), 1, GL_REPEAT);
        glTextureSubImage3D(billows_.name(), 0, 0, 0, 0, billowTexels, billowTexels, billowTexels, GL_RED,
                            GL_UNSIGNED_BYTE, texels.data());
    }
    program_->use();
    glUniform1i(StepsUniform, frame.quality.samples <= 2 ? 28 : frame.quality.jitteredFrames > 1 ? 96 : 48);
    glBindTextureUnit(PassUnit, billows_.name());
    clouds_.compute((frame.view.size + 1) / 2);
}

} // namespace sward
