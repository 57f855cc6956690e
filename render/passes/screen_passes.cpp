#include "render/passes/screen_passes.h"

#include "render/passes/frame_uniforms.h"

namespace sward {

void ScreenPasses::coverScreen(const gl::Program& program) const {
    program.use();
    glBindVertexArray(vertexArray_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void ScreenPasses::drawSky() const {
    coverScreen(sky_);
}

void ScreenPasses::develop(GLuint picture) const {
    glBindTextureUnit(PassUnit, picture);
    coverScreen(post_);
}

void ScreenPasses::drawRings(const Frame& frame) const {
    constexpr int segments = 128;
    ring_.use();
    glBindVertexArray(vertexArray_.name());
    glUniform1i(1, segments);
    glUniform1f(2, std::max(2.5F, static_cast<float>(frame.view.size.y) / 350) * frame.quality.resolution);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (const Ring& ring : frame.rings) {
        glUniform3f(0, ring.centre.x, ring.centre.y, ring.radius);
        glUniform4f(3, ring.colour.r, ring.colour.g, ring.colour.b, ring.colour.a);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 2 * (segments + 1));
    }
    glDisable(GL_BLEND);
}

} // namespace sward
