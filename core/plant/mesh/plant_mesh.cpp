#include "core/plant/mesh/plant_mesh.h"

#include "core/base/parallel.h"

#include <cassert>
#include <numeric>

namespace sward {
namespace {

// GLM's pack functions call round() per component, which would dominate meshing time.
std::uint32_t packPair(float low, float high, float scale) {
    const auto pack = [scale](float value) {
        return static_cast<std::uint32_t>(static_cast<int>(value * scale + std::copysign(0.5F, value))) & 0xFFFFU;
    };
    return pack(low) | pack(high) << 16U;
}

/// For values that fit an int. Without SSE4, `std::floor` is slow.
float floorOf(float value) {
    const auto truncated = static_cast<float>(static_cast<int>(value));
    return truncated > value ? truncated - 1 : truncated;
}

struct BlendedJoint {
    JointPose pose;
    float roundness;
    float along;
    glm::i8vec4 sky;
};

BlendedJoint blendJoint(const PackedPose& from, const PackedPose& to, float fraction) {
    return {blendPoses(from.unpacked(), to.unpacked(), fraction), glm::mix(from.roundness(), to.roundness(), fraction),
            glm::mix(from.along, to.along, fraction), fraction < 0.5F ? from.sky : to.sky};
}

PosedVertex skinVertex(const PlantVertex& vertex, const BlendedJoint& joint, const MeshBatch& batch) {
    const JointPose& pose = joint.pose;
    glm::vec3 position = vertex.position * pose.size;
    glm::vec2 uv = vertex.uv;
    if (batch.kind == MeshBatch::Tubes) {
        position *= ringRadiusScale(uv.x, joint.roundness);
        uv = glm::vec2(barkCoordinateOf(uv.x, joint.roundness) * pose.size, -joint.along) / batch.tile;
    } else if (batch.kind == MeshBatch::StretchedStems) {
        position.y = vertex.position.y * joint.along;
    }
    const glm::vec3 tint = glm::vec3(vertex.tint) / 255.0F;
    return {.position = pose.position + pose.rotation * position,
            .normal = pose.rotation * vertex.normal,
            .colour = pose.colour * tint * tint,
            .uv = uv,
            .sky = joint.sky};
}

} // namespace

[[gnu::flatten]] PackedPose PackedPose::of(const JointPose& pose, float roundness) {
    const glm::quat& q = pose.rotation;
    return {.position = pose.position,
            .size = pose.size,
            .rotation = {packPair(q.x, q.y, 32767), packPair(q.z, q.w, 32767)},
            .colour = {packPair(pose.colour.r, pose.colour.g, 65535),
                       packPair(pose.colour.b, roundness / maxRoundness, 65535)},
            .sky = {0, 0, 0, 127},
            .sway = {0, 0}};
}

[[gnu::flatten]] JointPose PackedPose::unpacked() const {
    const glm::vec2 xy = glm::unpackSnorm2x16(rotation[0]);
    const glm::vec2 zw = glm::unpackSnorm2x16(rotation[1]);
    return {position,
            size,
            glm::normalize(glm::quat(zw.y, xy.x, xy.y, zw.x)),
            {glm::unpackUnorm2x16(colour[0]), glm::unpackUnorm2x16(colour[1]).x}};
}

float PackedPose::roundness() const {
    return glm::unpackUnorm2x16(colour[1]).y * maxRoundness;
}

float ringRadiusScale(float angle, float roundness) {
    // The Taylor series is as exact as a float up to the 60° that are needed, and much faster than the library.
    static constexpr auto cosine = [](float x) {
        const float square = x * x;
        const float tail = 1.0F / 40320 - square * (1.0F / 3628800);
        return 1 + square * (-1.0F / 2 + square * (1.0F / 24 + square * (-1.0F / 720 + square * tail)));
    };
    // Half the angle that a side spans, at each integer roundness, and its cosine.
    static constexpr auto halves = [] {
        std::array<std::pair<float, float>, 5> table;
        for (float half = 2 * glm::pi<float>() / 3; auto& entry : table) {
            half /= 2;
            entry = {half, cosine(half)};
        }
        return table;
    }();
    const auto polygon = [&](std::uint32_t lod) {
        const float side = angle * (static_cast<float>(3U << lod) * glm::one_over_two_pi<float>());
        return halves[lod].second / cosine((2 * (side - floorOf(side)) - 1) * halves[lod].first);
    };
    const auto lod = static_cast<std::uint32_t>(roundness);
    return glm::mix(polygon(lod), polygon(lod + 1), roundness - static_cast<float>(lod));
}

float barkCoordinateOf(float angle, float roundness) {
    constexpr auto half = glm::pi<float>();
    const float shifted = angle + half / 3;
    const float around = shifted - 2 * half * floorOf(shifted / (2 * half)) - half;
    // On a three-sided tube, one side would span a point and its mirror image and show only a streak.
    return std::abs(around) + (roundness < 1 ? 0.9F * std::sin(around) * (1 - roundness) : 0);
}

PlantMesh PlantMesh::reduced() const {
    assert(!lods.empty());
    PlantMesh mesh = *(isReduced ? lods.back() : lods.front());
    mesh.lods = isReduced ? std::vector(lods.size(), lods.back()) : lods;
    mesh.impostors = impostors;
    mesh.isReduced = true;
    return mesh;
}

std::uint32_t PlantMesh::firstVertexJointOf(std::uint32_t ring) const {
    const auto found = std::ranges::lower_bound(shapedRings, ring);
    return found == shapedRings.end() || *found != ring
               ? noNode
               : static_cast<std::uint32_t>(ringCount +
                                            maxSides * static_cast<std::size_t>(found - shapedRings.begin()));
}

std::size_t PlantMesh::triangles() const {
    return std::transform_reduce(batches.begin(), batches.end(), std::size_t{0}, std::plus(),
                                 std::mem_fn(&MeshBatch::triangles));
}

std::size_t PlantMesh::vertices() const {
    return std::transform_reduce(batches.begin(), batches.end(), std::size_t{0}, std::plus(),
                                 std::mem_fn(&MeshBatch::vertices));
}

std::size_t PlantMesh::bytes() const {
    std::size_t sum =
        std::span(poses).size_bytes() + std::span(jointNodes).size_bytes() + std::span(morphRoles).size_bytes();
    for (const MeshBatch& batch : batches)
        sum += std::span(batch.geometry->vertices).size_bytes() + std::span(batch.geometry->indices).size_bytes();
    for (const auto& lod : lods)
        sum += lod->bytes();
    return sum;
}

void PlantMesh::scale(float factor) {
    assert(lods.empty());
    for (PackedPose& pose : poses) {
        pose.position *= factor;
        pose.size *= factor;
        pose.along *= factor;
        pose.sway *= factor;
    }
    trunkRadius *= factor;
    if (!bounds.empty())
        bounds = {bounds.min * factor, bounds.max * factor};
}

FlatArray<PosedVertex> PlantMesh::posedVertices(float keyframe) const {
    const std::size_t last = keyframeCount + (morphRoles.empty() ? 0 : 2) - 1;
    const std::size_t first = std::min(static_cast<std::size_t>(keyframe), last);
    const std::size_t second = std::min(first + 1, last);
    std::vector<BlendedJoint> blended(jointCount);
    parallelRanges(jointCount, [&](std::size_t begin, std::size_t end) {
        for (std::size_t joint = begin; joint < end; ++joint)
            blended[joint] = blendJoint(poses[first * jointCount + joint], poses[second * jointCount + joint],
                                        keyframe - static_cast<float>(first));
    });

    FlatArray<PosedVertex> result(vertices());
    for (PosedVertex* out = result.data(); const MeshBatch& batch : batches) {
        const FlatArray<PlantVertex>& own = batch.geometry->vertices;
        parallelRanges(batch.vertices(), [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) {
                const PlantVertex& vertex = own[index % own.size()];
                const auto joint = static_cast<std::uint32_t>(batch.firstJoint + vertex.joint + index / own.size());
                out[index] = skinVertex(vertex, blended[joint], batch);
                out[index].joint = joint;
            }
        });
        out += batch.vertices();
    }
    return result;
}

FlatArray<std::uint32_t> PlantMesh::indices() const {
    FlatArray<std::uint32_t> all(3 * triangles());
    auto out = all.begin();
    for (std::uint32_t first = 0; const MeshBatch& batch : batches) {
        for (std::uint32_t instance = 0; instance < batch.instanceCount; ++instance) {
            out =
                std::ranges::transform(batch.geometry->indices, out, [first](auto index) { return first + index; }).out;
            first += static_cast<std::uint32_t>(batch.geometry->vertices.size());
        }
    }
    return all;
}

Bounds boundsOf(std::span<const PosedVertex> vertices) {
    Bounds bounds;
    for (const PosedVertex& vertex : vertices)
        bounds.add(vertex.position);
    return bounds;
}

} // namespace sward
