#include "render/ground/solid_pass.h"

#include "core/terrain/colliders.h"
#include "render/frame/shadow_maps.h"

#include <utility>

namespace sward {

SolidPass::SolidPass() : white_(gl::uploadImage(Image(1, 1, glm::u8vec4(255)), GL_RGBA8)) {}

void SolidPass::Mesh::upload(std::span<const MeshGround::PlacedObject> parts, const MeshAsset* asset) {
    const std::size_t known = asset ? asset->materials.size() : 0;
    std::vector<SolidVertex> vertices;
    std::map<std::size_t, std::vector<std::uint32_t>> byMaterial;
    for (const auto& [role, object] : parts) {
        const auto materialOf = [&, &own = object](std::size_t vertex) {
            return known > 0 ? own.materials[vertex] : 0;
        };
        for (const std::uint32_t index : object.indices)
            byMaterial[materialOf(index)].push_back(static_cast<std::uint32_t>(vertices.size()) + index);
        for (std::size_t vertex = 0; vertex < object.positions.size(); ++vertex) {
            // A surface that has no colour or texture of its own takes the default one, and not white.
            const bool isTinted =
                known > 0 && (asset->textures[materialOf(vertex)] || object.tints[vertex] != glm::vec3(1));
            const glm::vec3 normal = object.normals[vertex];
            vertices.push_back({object.positions[vertex],
                                glm::packUnorm4x8({glm::sqrt((isTinted ? object.tints : object.colours)[vertex]),
                                                   role == ObjectRole::Ground ? 1 : 0}),
                                known > 0 ? object.uvs[vertex] : glm::vec2(0),
                                {glm::packSnorm2x16(normal), glm::packSnorm2x16({normal.z, 0})}});
        }
    }
    gl::requireStorageFor(std::span(vertices).size_bytes(), "the level", "mark objects as ignored, or simplify them");
    std::vector<std::uint32_t> indices;
    sections.clear();
    for (const auto& [material, own] : byMaterial) {
        sections.push_back({indices.size(), own.size(), known > 0 ? asset->textures[material] : nullptr,
                            known > 0 ? asset->materials[material] : MeshAsset::Material()});
        indices.insert(indices.end(), own.begin(), own.end());
    }
    vertexBuffer.upload(vertices);
    indexBuffer.upload(indices);
}

void SolidPass::prepare(const Frame& frame) {
    const GroundPointer& ground = frame.scene.ground;
    const auto* level = dynamic_cast<const MeshGround*>(ground.get());
    if (const GroundPointer wanted = level ? ground : nullptr; level_ != wanted) {
        levelMesh_.upload(level ? level->objects() : std::span<const MeshGround::PlacedObject>(),
                          ground->terrain().meshAsset.get());
        level_ = wanted;
    }
    if (const std::pair obstacles(ground, frame.scene.project->obstacles); obstacles_ != obstacles) {
        std::vector<MeshGround::PlacedObject> parts;
        for (const Obstacle& obstacle : obstacles.second)
            parts.push_back({ObjectRole::Blocker, buildObstacleMesh(obstacle, *ground)});
        obstacleMesh_.upload(parts, nullptr);
        obstacles_ = obstacles;
    }
    std::erase_if(textures_, [](const auto& entry) { return entry.first.expired(); });
}

void SolidPass::bindImage(GLuint unit, const ImagePointer& image, GLenum format) {
    if (image && !textures_.contains(image)) {
        const gl::Object& texture = textures_.emplace(image, gl::uploadImage(*image, format, GL_REPEAT)).first->second;
        // Ground is seen at grazing angles.
        if (!gl::isSoftware() && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
            glTextureParameterf(texture.name(), GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
    }
    glBindTextureUnit(unit, (image ? textures_[image] : white_).name());
}

void SolidPass::drawShadows(int cascade) {
    for (const Mesh* mesh : {&obstacleMesh_, &levelMesh_}) {
        mesh->vertexBuffer.bindStorage(PassBuffer);
        for (const Section& section : mesh->sections) {
            const bool isCutOut = section.baseColours && section.material.alphaCutoff > 0;
            (isCutOut ? alphaTestedShadows_ : opaqueShadows_)->use();
            glUniform1i(CascadeUniform, cascade);
            if (isCutOut) {
                glUniform4f(SolidMaterialUniform, 0, 0, 0, section.material.alphaCutoff);
                bindImage(BaseColourUnit, section.baseColours, GL_SRGB8_ALPHA8);
            }
            mesh->indexBuffer.drawRange(section.first, section.indices);
        }
    }
}

void SolidPass::draw(const Frame& frame, const GroundShading& shading) {
    if (isEmpty())
        return;
    shading.use(frame, program_);
    glUniform1i(CascadeUniform, Cascades::none);
    for (const Mesh* mesh : {&obstacleMesh_, &levelMesh_}) {
        mesh->vertexBuffer.bindStorage(PassBuffer);
        for (const auto& [first, indices, baseColours, material] : mesh->sections) {
            glUniform4f(SolidMaterialUniform, material.roughness, material.metallic,
                        material.normalMap ? material.normalStrength : 0, material.alphaCutoff);
            glUniform3fv(EmissionUniform, 1, &material.emission.x);
            bindImage(BaseColourUnit, baseColours, GL_SRGB8_ALPHA8);
            bindImage(NormalsUnit, material.normalMap, GL_RGBA8);
            bindImage(RoughnessUnit, material.roughnessMap, GL_RGBA8);
            bindImage(EmissionUnit, material.emissionMap, GL_SRGB8_ALPHA8);
            mesh->indexBuffer.drawRange(first, indices);
        }
    }
}

} // namespace sward
