#include "render/plants/gpu_morpher.h"

#include <algorithm>
#include <bit>
#include <cassert>

// Poses the mesh at both ends of the step, inserts the target vertices into a uniform grid with an occupancy octree
// (grid.comp), and searches that for each arriving or leaving vertex (nearest.comp).

namespace sward {
namespace {

void dispatchThreads(std::size_t threads) {
    gl::dispatch(threads / morphGroupSize + 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

void reserveBuffer(gl::Buffer& buffer, std::size_t bytes) {
    gl::requireStorageFor(bytes, "the plant's vertices", "use fewer steps, or set the morph mode to Follow branches");
    if (buffer.bytes() < bytes)
        buffer.allocate(bytes);
}

void clearBuffer(gl::Buffer& buffer, std::size_t bytes) {
    reserveBuffer(buffer, bytes);
    buffer.fillWithZeros();
}

} // namespace

void GpuMorpher::dropExpired() {
    std::erase_if(offsets_, [](const auto& entry) { return entry.first.expired(); });
    if (offsets_.empty())
        scratch_.reset();
}

void GpuMorpher::poseVertices(const MeshPointer& mesh, PlantGpuCache& cache, float keyframe, float stepProgress,
                              gl::Buffer& positions) {
    reserveBuffer(positions, mesh->vertices() * sizeof(MorphVector));
    if (!mesh->morphRoles.empty())
        roles_.upload(mesh->morphRoles);
    (stepProgress < 0 ? roles_ : morphOffsets(mesh, cache)).bindStorage(OffsetsBuffer);
    pose_->use();
    const std::uint32_t firstPose = cache.bindPoses(mesh, keyframe);
    roles_.bindStorage(RolesBuffer);
    positions.bindStorage(PositionsBuffer);
    glUniform2f(PoseTimeUniform, keyframe, stepProgress);
    glUniform1i(HasRolesUniform, mesh->morphRoles.empty() ? 0 : 1);
    for (GLuint first = 0; const MeshBatch& batch : mesh->batches) {
        cache.verticesOf(batch).bindStorage(VerticesBuffer);
        glUniform3ui(VertexRangeUniform, first, static_cast<GLuint>(batch.vertices()), firstPose);
        glUniform4ui(PoseBatchUniform, batch.kind, batch.firstJoint,
                     static_cast<GLuint>(batch.geometry->vertices.size()), static_cast<GLuint>(mesh->jointCount));
        dispatchThreads(batch.vertices());
        first += static_cast<GLuint>(batch.vertices());
    }
}

void GpuMorpher::findNearest(const PlantMesh& mesh, MorphRole role, Scratch& scratch, const gl::Buffer& offsets) {
    assert(role == MorphRole::Arriving || role == MorphRole::Leaving);
    const gl::Buffer& absent = role == MorphRole::Arriving ? scratch.start : scratch.end;
    const gl::Buffer& present = role == MorphRole::Arriving ? scratch.end : scratch.start;
    // Vertices lie on thin stems and leaves, so most cells are empty; the grid has more cells than vertices.
    const std::size_t count = mesh.vertices();
    const auto depth = static_cast<GLuint>(std::clamp<std::size_t>((std::bit_width(count) + 5) / 3, 1, 8));
    clearBuffer(scratch.nodes, ((std::size_t{8} << (3 * depth)) - 1) / 7 * sizeof(GLuint));
    reserveBuffer(scratch.links, count * sizeof(GLuint));
    absent.bindStorage(AbsentBuffer);
    scratch.nodes.bindStorage(NodesBuffer);
    scratch.links.bindStorage(LinksBuffer);
    present.bindStorage(PresentBuffer);
    offsets.bindStorage(ResultsBuffer);

    const glm::vec3 size = mesh.bounds.max - mesh.bounds.min;
    for (gl::LazyProgram* program : {&grid_, &nearest_}) {
        (*program)->use();
        glUniform4f(CubeUniform, mesh.bounds.min.x, mesh.bounds.min.y, mesh.bounds.min.z,
                    std::max({size.x, size.y, size.z, 1e-9F}));
        glUniform1ui(DepthUniform, depth);
        glUniform1ui(RoleUniform, static_cast<GLuint>(role));
        glUniform1ui(CountUniform, static_cast<GLuint>(count));
        dispatchThreads(count);
    }
}

const gl::Buffer& GpuMorpher::morphOffsets(const MeshPointer& mesh, PlantGpuCache& cache) {
    if (const auto cached = offsets_.find(mesh); cached != offsets_.end())
        return cached->second;
    Scratch& scratch = scratch_ ? *scratch_ : scratch_.emplace();
    poseVertices(mesh, cache, static_cast<float>(mesh->keyframeCount), -1, scratch.start);
    poseVertices(mesh, cache, static_cast<float>(mesh->keyframeCount + 1), -1, scratch.end);
    gl::Buffer offsets;
    clearBuffer(offsets, mesh->vertices() * sizeof(MorphVector));
    findNearest(*mesh, MorphRole::Arriving, scratch, offsets);
    if (std::ranges::count(mesh->morphRoles, MorphRole::Leaving) > 0)
        findNearest(*mesh, MorphRole::Leaving, scratch, offsets);
    return offsets_[mesh] = std::move(offsets);
}

std::vector<glm::vec3> GpuMorpher::readVertices(const PosedMesh& posed, PlantGpuCache& cache) {
    const PlantMesh& mesh = *posed.mesh;
    gl::Buffer positions;
    poseVertices(posed.mesh, cache, mesh.keyframeAt(posed.progress),
                 mesh.morphRoles.empty() ? -1 : mesh.stepProgressAt(posed.progress), positions);
    std::vector<glm::vec3> vertices;
    std::ranges::transform(positions.read<MorphVector>(mesh.vertices()), std::back_inserter(vertices),
                           &MorphVector::vector);
    return vertices;
}

} // namespace sward
