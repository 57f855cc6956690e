#include "core/plant/plant_mesh.h"

#include "core/base/parallel.h"

namespace sward {
namespace {

// GLM's packers call round() for each part, which takes most of the meshing time.
std::uint32_t packPair(float low, float high, float scale) {
    const auto part = [scale](float value) {
        return static_cast<std::uint32_t>(static_cast<int>(value * scale + std::copysign(0.5F, value))) & 0xFFFFU;
    };
    return part(low) | part(high) << 16U;
}

} // namespace

PackedPose PackedPose::of(const Pose& pose) {
    const glm::quat& q = pose.rotation;
    return {pose.position,
            pose.size,
            {packPair(q.x, q.y, 32767), packPair(q.z, q.w, 32767)},
            {packPair(pose.colour.r, pose.colour.g, 65535), packPair(pose.colour.b, 0, 65535)}};
}

Pose PackedPose::unpacked() const {
    const glm::vec2 xy = glm::unpackSnorm2x16(rotation[0]);
    const glm::vec2 zw = glm::unpackSnorm2x16(rotation[1]);
    return {position,
            size,
            glm::normalize(glm::quat(zw.y, xy.x, xy.y, zw.x)),
            {glm::unpackUnorm2x16(colour[0]), glm::unpackUnorm2x16(colour[1]).x}};
}

std::size_t PlantMesh::bytes() const {
    return std::span(vertices).size_bytes() + std::span(indices).size_bytes() + std::span(poses).size_bytes();
}

void PlantMesh::scale(float factor) {
    for (PackedPose& pose : poses) {
        pose.position *= factor;
        pose.size *= factor;
    }
    if (!reach.empty())
        reach = {reach.min * factor, reach.max * factor};
}

FlatArray<PosedVertex> PlantMesh::posed(float key) const {
    const std::size_t first = std::min(static_cast<std::size_t>(key), keys - 1);
    const std::size_t second = std::min(first + 1, keys - 1);
    std::vector<Pose> blended(joints);
    parallelRanges(joints, [&](std::size_t begin, std::size_t end) {
        for (std::size_t joint = begin; joint < end; ++joint)
            blended[joint] =
                Span{poses[first * joints + joint].unpacked(), poses[second * joints + joint].unpacked()}.at(
                    key - static_cast<float>(first));
    });
    FlatArray<PosedVertex> result(vertices.size());
    parallelRanges(vertices.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            const PlantVertex& vertex = vertices[index];
            const Pose& pose = blended[vertex.joint];
            result[index] = {pose.position + pose.rotation * (vertex.position * pose.size),
                             pose.rotation * vertex.normal, glm::min(pose.colour * vertex.shade, 1.0F)};
        }
    });
    return result;
}

Bounds boundsOf(std::span<const PosedVertex> vertices) {
    Bounds bounds;
    for (const PosedVertex& vertex : vertices)
        bounds.add(vertex.position);
    return bounds;
}

} // namespace sward
