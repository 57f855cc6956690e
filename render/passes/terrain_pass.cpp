#include "render/passes/terrain_pass.h"

#include "render/passes/frame_uniforms.h"

#include <utility>

namespace sward {

void TerrainPass::prepare(const Scene& scene) {
    if (std::exchange(ground_, scene.ground) != scene.ground)
        uploadGround();
    updateCover(*scene.project);
    glBindTextureUnit(GroundUnit, heights_.name());
}

void TerrainPass::uploadGround() {
    const Grid<float>& heights = ground_->heights();
    heights_ = gl::makeTexture(GL_R32F, {heights.width, heights.height});
    glTextureSubImage2D(heights_.name(), 0, 0, 0, heights.width, heights.height, GL_RED, GL_FLOAT,
                        heights.values.data());
    indices_.upload(gridIndices(ground_->meshSquares()));
    glVertexArrayElementBuffer(vertexArray_.name(), indices_.name());
}

void TerrainPass::updateCover(const Project& project) {
    const GroundCover::Change change = cover_.update(project);
    if (change.empty())
        return;
    const Image& image = cover_.image();
    if (const glm::ivec2 size(image.width, image.height); std::exchange(coverSize_, size) != size)
        coverTexture_ = gl::makeTexture(GL_SRGB8_ALPHA8, size);
    const glm::ivec2 block = change.end - change.begin;
    glPixelStorei(GL_UNPACK_ROW_LENGTH, image.width);
    glTextureSubImage2D(coverTexture_.name(), 0, change.begin.x, change.begin.y, block.x, block.y, GL_RGBA,
                        GL_UNSIGNED_BYTE, &image.at(change.begin.x, change.begin.y));
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void TerrainPass::draw() const {
    program_.use();
    glUniform2i(0, ground_->meshSquares().x, ground_->meshSquares().y);
    glBindTextureUnit(PassUnit, coverTexture_.name());
    glBindVertexArray(vertexArray_.name());
    // From below the ground is not drawn, so that the camera can never be lost under it.
    glEnable(GL_CULL_FACE);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indices_.bytes() / sizeof(GLuint)), GL_UNSIGNED_INT, nullptr);
    glDisable(GL_CULL_FACE);
}

} // namespace sward
