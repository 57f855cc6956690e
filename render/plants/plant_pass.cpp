#include "render/plants/plant_pass.h"

#include <numeric>
#include <utility>

namespace sward {
namespace {

void useProgram(gl::LazyProgram& program, const Frame& frame, int cascade) {
    program.with({cascade != Cascades::none ? "" : frame.quality.macro()}).use();
    glUniform1i(CascadeUniform, cascade);
}

} // namespace

void PlantPass::cull(const Frame& frame, const Cascades& cascades, std::span<const GrassField> speciesFields) {
    groups_ = cullPlants(frame, cascades, collector_.collect(frame, speciesFields), instances_);
}

void PlantPass::upload(const Frame& frame) {
    cache_.dropExpired();
    morpher_.dropExpired();
    gl::requireStorageFor(std::span(instances_).size_bytes(), "the plants in view", "lower a layer's density");
    instanceBuffer_.upload(instances_);
    std::vector<std::shared_ptr<const Impostor>> impostors;
    for (const DrawGroup& group : groups_)
        if (group.lod == impostorLod)
            std::ranges::copy((*group.mesh)->impostors, std::back_inserter(impostors));
    cache_.impostors().add(impostors);
    rasteriser_.prepare(frame, groups_, cache_);
    for (const DrawGroup& group : groups_)
        if (group.lod != impostorLod && !(*group.mesh)->morphRoles.empty())
            morpher_.morphOffsets(group.meshAtLod(), cache_);
    if (frame.highlight && std::exchange(highlight_, frame.highlight).lock() != frame.highlight)
        highlightBuffer_.upload(frame.highlight->joints);
}

void PlantPass::bindInstances() const {
    instanceBuffer_.bindStorage(PlantInstancesBuffer);
    highlightBuffer_.bindStorage(HighlightBuffer);
}

void PlantPass::rasterise(ComputeRasteriser& rasteriser) {
    bindInstances();
    rasteriser_.draw(rasteriser, cache_);
}

void PlantPass::drawBatch(const DrawGroup& group, const MeshBatch& batch) {
    const PlantMesh& mesh = *group.meshAtLod();
    const std::uint32_t bundleSize = cache_.bindGeometry(batch);
    const auto indices = static_cast<GLsizei>(batch.geometry->indices.size());
    const auto firstVertex = static_cast<GLuint>(std::transform_reduce(mesh.batches.data(), &batch, std::size_t{0},
                                                                       std::plus(), std::mem_fn(&MeshBatch::vertices)));
    const auto morphVertices = static_cast<GLuint>(mesh.morphRoles.empty() ? 0 : batch.geometry->vertices.size());

    // One draw call for the full bundles of every plant, and one for the remainders.
    const auto drawRange = [&](std::uint32_t firstInstance, std::uint32_t bundles, std::uint32_t instances) {
        glUniform3ui(BundlesUniform, firstInstance, bundles, bundleSize);
        glUniform2ui(MorphRangeUniform, firstVertex + firstInstance * morphVertices, bundleSize * morphVertices);
        if (bundles > 0 && instances > 0)
            glDrawElementsInstanced(GL_TRIANGLES, indices * static_cast<GLsizei>(instances), GL_UNSIGNED_INT, nullptr,
                                    static_cast<GLsizei>(group.count * bundles));
    };
    drawRange(0, batch.instanceCount / bundleSize, bundleSize);
    drawRange(batch.instanceCount - batch.instanceCount % bundleSize, 1, batch.instanceCount % bundleSize);
}

void PlantPass::drawImpostors(const DrawGroup& group) {
    if (quads_.count() == 0) {
        std::vector<std::uint32_t> indices;
        for (std::uint32_t first = 0; first < 4 * impostorsPerBundle; first += 4)
            indices.insert(indices.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
        quads_.upload(indices);
    }
    drawUniforms_.upload(std::array{impostorDrawOf(group, cache_.impostors())});
    drawUniforms_.bindUniforms(DrawBlock);
    cache_.impostors().bind();
    quads_.draw((group.count + impostorsPerBundle - 1) / impostorsPerBundle);
}

void PlantPass::drawMeshes(const Frame& frame, const DrawGroup& group, bool multisampled) {
    const bool castsShadows = group.cascade != Cascades::none;
    const MeshPointer& mesh = group.meshAtLod();
    const bool hasOffsets = !mesh->morphRoles.empty();
    (hasOffsets ? morpher_.morphOffsets(mesh, cache_) : instanceBuffer_).bindStorage(OffsetsBuffer);
    const std::uint32_t firstPose = cache_.bindPoses(mesh, mesh->keyframeAt(instances_[group.first].progress));
    forEachDraw(frame, group, multisampled, [&](PlantDraw draw, const MeshBatch& batch, const TexturePointer& texture) {
        useProgram(!castsShadows           ? meshes_
                   : texture || hasOffsets ? alphaTestedShadows_
                                           : opaqueShadows_,
                   frame, group.cascade);
        const gl::ScopedCapability culling(GL_CULL_FACE, !castsShadows && draw.isTwoSided == 0);
        draw.firstPose = firstPose;
        drawUniforms_.upload(std::array{draw});
        drawUniforms_.bindUniforms(DrawBlock);
        cache_.bindTexture(texture);
        drawBatch(group, batch);
    });
}

void PlantPass::drawView(const Frame& frame, int cascade, bool multisampled) {
    bindInstances();
    for (const DrawGroup& group : groups_) {
        if (group.cascade != cascade)
            continue;
        if (group.lod == impostorLod) {
            useProgram(cascade != Cascades::none ? impostorShadows_ : impostors_, frame, cascade);
            drawImpostors(group);
        } else if (cache_.canBindAllPoses(*group.meshAtLod())) {
            drawMeshes(frame, group, multisampled);
        } else {
            // Each plant may be between two other keyframes.
            for (std::size_t plant = group.first; plant < group.first + group.count; ++plant)
                drawMeshes(frame, {group.mesh, group.lod, cascade, plant, 1}, multisampled);
        }
    }
}

void PlantPass::drawShadows(const Frame& frame, int cascade) {
    drawView(frame, cascade, false);
}

void PlantPass::draw(const Frame& frame, bool multisampled) {
    glPolygonMode(GL_FRONT_AND_BACK, frame.display.style == RenderStyle::Wireframe ? GL_LINE : GL_FILL);
    drawView(frame, Cascades::none, multisampled);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

void PlantPass::drawOverdraw(const Frame& frame) {
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    const gl::ScopedCapability blending(GL_BLEND, true);
    glBlendFunc(GL_ONE, GL_ONE);
    glDisable(GL_DEPTH_TEST);
    draw(frame, false);
    glEnable(GL_DEPTH_TEST);
}

} // namespace sward
