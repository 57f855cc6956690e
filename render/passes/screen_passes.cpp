#include "render/passes/screen_passes.h"

#include "core/terrain/height_field.h"
#include "render/passes/frame_uniforms.h"

namespace sward {
namespace {

constexpr glm::ivec2 capsuleSquares{24, 17};

/// Mirrors shaders/overlay/guide.vert.
struct GuidePiece {
    glm::vec3 from;
    float halfWidth;
    glm::vec4 to;
    glm::vec4 colour;
};

} // namespace

ScreenPasses::ScreenPasses() {
    capsule_.upload(gridIndices(capsuleSquares));
}

void ScreenPasses::coverScreen() const {
    glBindVertexArray(vertexArray_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void ScreenPasses::drawSky() const {
    sky_.use();
    coverScreen();
}

void ScreenPasses::drawStandIns(const Scene& scene) const {
    standIn_.use();
    glUniform2i(1, capsuleSquares.x, capsuleSquares.y);
    for (const Trail& trail : scene.trails) {
        const glm::vec3 foot = scene.ground->pointAt(trail.position());
        glUniform4f(0, foot.x, foot.y, foot.z, static_cast<float>(trail.trampler.radius));
        if (trail.trampler.visible)
            capsule_.draw();
    }
}

void ScreenPasses::develop(GLuint picture, bool flat) const {
    post_.use();
    glUniform1i(0, flat);
    glBindTextureUnit(PassUnit, picture);
    coverScreen();
}

void ScreenPasses::drawGuides(const Frame& frame) {
    const float scale = std::max(1.0F, static_cast<float>(frame.view.size.y) / 900);
    std::vector<GuidePiece> pieces;
    for (const auto& [points, colour, width] : frame.guides)
        for (std::size_t end = std::min<std::size_t>(points.size() - 1, 1); end < points.size(); ++end)
            pieces.push_back({points[std::max<std::size_t>(end, 1) - 1], scale * width / 2, {points[end], 1}, colour});
    if (pieces.empty())
        return;
    pieces_.upload(pieces);
    pieces_.bindStorage(0);
    guide_.use();
    glBindVertexArray(vertexArray_.name());
    glUniform2f(0, static_cast<float>(frame.view.size.x), static_cast<float>(frame.view.size.y));
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    // A bright line with a dark rim shows on any ground.
    for (const float rim : {1.2F * scale, 0.0F}) {
        glUniform1f(1, rim);
        glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(6 * pieces.size()));
    }
    glDisable(GL_BLEND);
}

} // namespace sward
