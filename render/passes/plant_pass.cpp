#include "render/passes/plant_pass.h"

#include "render/passes/frame_uniforms.h"

#include <glm/gtc/type_ptr.hpp>

#include <utility>

namespace sward {
namespace {

void drawIndices(std::size_t first, std::size_t end) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(first * sizeof(GLuint));
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(end - first), GL_UNSIGNED_INT, offset);
}

} // namespace

PlantPass::PlantPass() {
    const GLuint array = vertexArray_.name();
    glVertexArrayAttribFormat(array, 0, 3, GL_FLOAT, GL_FALSE, offsetof(PlantVertex, position));
    glVertexArrayAttribIFormat(array, 1, 1, GL_UNSIGNED_INT, offsetof(PlantVertex, joint));
    glVertexArrayAttribFormat(array, 2, 3, GL_FLOAT, GL_FALSE, offsetof(PlantVertex, normal));
    glVertexArrayAttribFormat(array, 3, 1, GL_FLOAT, GL_FALSE, offsetof(PlantVertex, shade));
    for (GLuint attribute = 0; attribute < 4; ++attribute) {
        glEnableVertexArrayAttrib(array, attribute);
        glVertexArrayAttribBinding(array, attribute, 0);
    }
    glNamedFramebufferDrawBuffer(shadowTarget_.name(), GL_NONE);
}

void PlantPass::prepare(const Frame& frame) {
    std::erase_if(meshes_, [](const auto& entry) { return entry.first.expired(); });
    for (const PlacedPlant& plant : frame.scene.plants)
        if (!meshes_.contains(plant.posed.mesh))
            upload(plant.posed.mesh);
    if (frame.spotlight && spotlight_.lock() != frame.spotlight) {
        spotlight_ = frame.spotlight;
        spotlitJoints_.upload(frame.spotlight->joints);
    }
    drawShadows(frame);
}

void PlantPass::upload(const MeshPointer& mesh) {
    gl::requireStorageFor(std::span(mesh->poses).size_bytes(), "the plant's keys", "use fewer steps");
    Uploaded& uploaded = meshes_[mesh];
    uploaded.vertices.upload(mesh->vertices);
    uploaded.indices.upload(mesh->indices);
    uploaded.poses.upload(mesh->poses);
}

void PlantPass::bind(const PlacedPlant& plant) const {
    const PlantMesh& mesh = *plant.posed.mesh;
    const Uploaded& uploaded = meshes_.at(plant.posed.mesh);
    glVertexArrayVertexBuffer(vertexArray_.name(), 0, uploaded.vertices.name(), 0, sizeof(PlantVertex));
    glVertexArrayElementBuffer(vertexArray_.name(), uploaded.indices.name());
    glBindVertexArray(vertexArray_.name());
    uploaded.poses.bindStorage(0);
    glUniformMatrix4fv(0, 1, GL_FALSE, glm::value_ptr(plant.transform));
    glUniform1ui(1, static_cast<GLuint>(mesh.joints));
    glUniform1f(2, mesh.keyAt(plant.posed.progress));
}

void PlantPass::drawShadows(const Frame& frame) {
    if (const int side = frame.quality.shadowSide; std::exchange(shadowSide_, side) != side) {
        shadowMap_ = gl::makeTexture(GL_DEPTH_COMPONENT32F, glm::ivec2(side));
        glTextureParameteri(shadowMap_.name(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glTextureParameteri(shadowMap_.name(), GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
        glNamedFramebufferTexture(shadowTarget_.name(), GL_DEPTH_ATTACHMENT, shadowMap_.name(), 0);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, shadowTarget_.name());
    glViewport(0, 0, shadowSide_, shadowSide_);
    glClear(GL_DEPTH_BUFFER_BIT);
    shadowProgram_.use();
    for (const PlacedPlant& plant : frame.scene.plants) {
        if (plant.posed.mesh->indices.empty())
            continue;
        bind(plant);
        drawIndices(0, plant.posed.mesh->indices.size());
    }
    glBindTextureUnit(ShadowUnit, shadowMap_.name());
}

void PlantPass::draw(const Frame& frame) const {
    program_.use();
    for (const PlacedPlant& plant : frame.scene.plants) {
        const PlantMesh& mesh = *plant.posed.mesh;
        Bounds reach;
        reach.add(mesh.reach, plant.transform);
        if (!frame.view.sees(reach))
            continue;
        bind(plant);
        const bool spotlit = frame.spotlight && frame.spotlight->mesh == plant.posed.mesh;
        // The shader's buffer must be bound even when it is not read.
        (spotlit ? spotlitJoints_ : meshes_.at(plant.posed.mesh).poses).bindStorage(1);
        glUniform1i(4, spotlit);
        glEnable(GL_CULL_FACE);
        glUniform1i(3, GL_FALSE);
        drawIndices(0, mesh.solidIndices);
        glDisable(GL_CULL_FACE);
        glUniform1i(3, GL_TRUE);
        drawIndices(mesh.solidIndices, mesh.indices.size());
    }
}

} // namespace sward
