#include "render/grass/grass_draw_lists.h"

#include <algorithm>
#include <utility>

namespace sward {

void GrassDrawLists::buildLodMesh(LodMesh& mesh, GLuint vertices) {
    if (std::exchange(mesh.vertices, vertices) == vertices)
        return;
    const GLuint strip = vertices % 2 == 1 ? vertices : 4;
    std::vector<std::uint32_t> indices;
    for (GLuint vertex = 0; vertex < instancesPerBatch * vertices; ++vertex)
        if (vertex % strip + 2 < strip)
            indices.insert(indices.end(), {vertex, vertex + 1, vertex + 2});
    mesh.batch.upload(indices);
}

void GrassDrawLists::reset(const LayerUniforms& layer, std::array<std::size_t, grassListCount> capacities) {
    const std::size_t maxInstances = gl::maxStorageBytes() / sizeof(GpuGrassInstance);
    std::size_t used = 0;
    // The coarsest LOD goes last, and may take all the room that is left.
    for (const std::size_t list : {grassLodCount, 0U, 1U, 2U}) {
        const std::size_t lod = list < grassLodCount ? list : 1;
        buildLodMesh(lodMeshes_[list],
                     layer.technique == GrassTechnique::Blades ? (2 * maxBladeSegments >> lod) + 1 : 4 * layer.quads);
        const bool leavesRoom =
            list == grassLodCount || (list + 1 < grassLodCount && capacities[grassLodCount - 1] > 0);
        const std::size_t capacity = std::min(capacities[list], (maxInstances - used) / (leavesRoom ? 4 : 1));
        commands_[list] = {.indexCount = lodMeshes_[list].batch.count(),
                           .first = static_cast<GLuint>(used),
                           .capacity = static_cast<GLuint>(capacity)};
        used += capacity;
    }
    if (instances_.bytes() < used * sizeof(GpuGrassInstance))
        instances_.allocate(std::min(used * 5 / 4, maxInstances) * sizeof(GpuGrassInstance));
    commandBuffer_.upload(commands_);
    sorted_ = false;
    bind();
}

void GrassDrawLists::bind() const {
    instances_.bindStorage(GrassInstancesBuffer);
    commandBuffer_.bindStorage(CommandsBuffer);
}

void GrassDrawLists::sort(const gl::Program& sorter) {
    order_.allocate(instances_.bytes() / sizeof(GpuGrassInstance) * sizeof(GLuint));
    buckets_.allocate(std::size_t{sortGroupSize} * sortGroupSize * sizeof(GLuint));
    buckets_.bindStorage(BucketsBuffer);
    order_.bindStorage(OrderBuffer);
    sorter.use();
    for (GLuint lod = 0; lod < grassLodCount; ++lod) {
        if (commands_[lod].capacity == 0)
            continue;
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        buckets_.fillWithZeros();
        glUniform1ui(LodUniform, lod);
        const GLuint instanceGroups = commands_[lod].capacity / sortGroupSize + 1;
        for (int stage = 0; const GLuint groups : {instanceGroups, 1U, instanceGroups, sortGroupSize}) {
            glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
            glUniform1i(SortStageUniform, stage++);
            gl::dispatch(groups);
        }
    }
    sorted_ = true;
}

void GrassDrawLists::draw(bool castsShadows) const {
    bind();
    order_.bindStorage(OrderBuffer);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commandBuffer_.name());
    for (GLuint lod = 0; lod < grassListCount; ++lod) {
        if (commands_[lod].capacity == 0 || (lod == grassLodCount) != castsShadows)
            continue;
        glUniform1ui(LodUniform, lod);
        glUniform1ui(VerticesUniform, lodMeshes_[lod].vertices);
        lodMeshes_[lod].batch.drawIndirect(lod * sizeof(DrawCommand));
    }
}

void GrassDrawLists::rasterise(ComputeRasteriser& rasteriser, std::size_t layer) const {
    bind();
    order_.bindStorage(OrderBuffer);
    std::size_t triangles = 0;
    for (std::size_t list = 0; list < grassListCount; ++list)
        if ((list == grassLodCount) == rasteriser.drawsShadows())
            triangles += std::size_t{commands_[list].capacity} * commands_[list].indexCount / instancesPerBatch / 3;
    rasteriser.dispatch(triangles, {layer, 0});
}

std::vector<GpuGrassInstance> GrassDrawLists::readBack() const {
    std::vector<GpuGrassInstance> all;
    for (const DrawCommand& command :
         commandBuffer_.read<DrawCommand>(commandBuffer_.bytes() > 0 ? grassLodCount : 0)) {
        const auto instances =
            instances_.read<GpuGrassInstance>(std::min(command.count, command.capacity), command.first);
        const auto order = sorted_ ? order_.read<GLuint>(instances.size(), command.first) : std::vector<GLuint>();
        for (std::size_t index = 0; index < instances.size(); ++index)
            all.push_back(instances.at(sorted_ ? order[index] - command.first : index));
    }
    return all;
}

} // namespace sward
