#include "core/terrain/colliders.h"

#include "core/terrain/height_field.h"
#include "core/terrain/mesh_ground.h"

#include <algorithm>

namespace sward {
namespace {

/// A unit box or sphere that rests on the origin. The sphere is a subdivided cube with normalised vertices.
MeshAsset::Object unitPrimitive(bool isSphere) {
    const int quads = isSphere ? 12 : 1;
    MeshAsset::Object solid;
    for (int side = 0; side < 6; ++side) {
        const auto first = static_cast<std::uint32_t>(solid.positions.size());
        const glm::mat3 axes(side < 3 ? 1.0F : -1.0F);
        const glm::vec3 out = axes[side % 3];
        const glm::vec3 across = axes[(side + 1) % 3];
        for (int vertex = 0; vertex < (quads + 1) * (quads + 1); ++vertex) {
            const glm::vec2 at =
                glm::vec2(vertex % (quads + 1), vertex / (quads + 1)) * (2.0F / static_cast<float>(quads)) - 1.0F;
            const glm::vec3 point = out + across * at.x + glm::cross(across, out) * at.y;
            solid.normals.push_back(isSphere ? glm::normalize(point) : out);
            solid.positions.push_back(((isSphere ? solid.normals.back() : point) + axisY) / 2.0F);
        }
        for (const std::uint32_t index : gridIndices(glm::ivec2(quads)))
            solid.indices.push_back(first + index);
    }
    return solid;
}

glm::vec3 nearestOnFace(const std::array<glm::vec3, 3>& face, glm::vec3 point) {
    const glm::vec3 normal = glm::cross(face[1] - face[0], face[2] - face[0]);
    bool inside = normal != glm::vec3(0);
    glm::vec3 nearest = face[0];
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const glm::vec3 edge = face[(corner + 1) % 3] - face[corner];
        const glm::vec3 offset = point - face[corner];
        const glm::vec3 onEdge =
            face[corner] +
            edge * std::clamp(glm::dot(offset, edge) / std::max(glm::dot(edge, edge), 1e-20F), 0.0F, 1.0F);
        nearest = glm::distance(point, onEdge) < glm::distance(point, nearest) ? onEdge : nearest;
        inside = inside && glm::dot(glm::cross(edge, offset), normal) >= 0;
    }
    return inside ? point - normal * (glm::dot(point - face[0], normal) / glm::dot(normal, normal)) : nearest;
}

Bounds boundsOfFaces(std::span<const Colliders::Face> faces) {
    Bounds box;
    for (const Colliders::Face& face : faces)
        for (const glm::vec3 corner : face)
            box.add(corner);
    return box;
}

/// Splits along the longest axis, into the halves that `Bvh` makes.
void sortByMedianSplits(std::span<Colliders::Face> faces) {
    if (faces.size() <= Bvh<glm::vec3>::maxLeafItems)
        return;
    const Bounds box = boundsOfFaces(faces);
    const glm::vec3 size = box.max - box.min;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const std::size_t half = faces.size() / 2;
    std::ranges::nth_element(faces, faces.subspan(half).begin(), {},
                             [axis](const Colliders::Face& face) { return (face[0] + face[1] + face[2])[axis]; });
    sortByMedianSplits(faces.first(half));
    sortByMedianSplits(faces.subspan(half));
}

} // namespace

MeshAsset::Object buildObstacleMesh(const Obstacle& obstacle, const Ground& ground) {
    const bool isFile = obstacle.shape == ObstacleShape::Mesh && obstacle.meshAsset;
    const std::vector<MeshAsset::Object> solid{unitPrimitive(obstacle.shape == ObstacleShape::Sphere)};
    const glm::vec3 base = ground.pointAt(obstacle.position) + axisY * static_cast<float>(obstacle.lift);
    const glm::quat rotation = glm::angleAxis(static_cast<float>(glm::radians(obstacle.rotation)), axisY);
    const glm::vec3 size = obstacle.size;
    const glm::mat3 toMetres = isFile ? obstacle.meshAsset->toMetres(obstacle.units, obstacle.up) : glm::mat3(1);

    MeshAsset::Object mesh{obstacle.name};
    for (const MeshAsset::Object& object : isFile ? obstacle.meshAsset->objects : solid) {
        for (const std::uint32_t index : object.indices)
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()) + index);
        for (std::size_t vertex = 0; vertex < object.positions.size(); ++vertex) {
            mesh.positions.push_back(base + rotation * (toMetres * object.positions[vertex] * size));
            mesh.normals.push_back(rotation * normalisedOr(toMetres * object.normals[vertex] / size, axisY));
        }
    }
    mesh.colours.resize(mesh.positions.size(), obstacle.colour.linear());
    return mesh;
}

Colliders::Colliders(GroundPointer ground, std::vector<Obstacle> obstacles)
    : ground_(std::move(ground)), obstacles_(std::move(obstacles)) {
    const auto add = [this](const MeshAsset::Object& object) {
        for (auto corner = object.indices.begin(); corner != object.indices.end(); corner += 3)
            faces_.push_back({object.positions[corner[0]], object.positions[corner[1]], object.positions[corner[2]]});
    };
    for (const Obstacle& obstacle : obstacles_)
        add(buildObstacleMesh(obstacle, *ground_));
    if (const auto* level = dynamic_cast<const MeshGround*>(ground_.get()))
        for (const auto& [role, object] : level->objects())
            if (role == ObjectRole::Blocker)
                add(object);
    sortByMedianSplits(faces_);
    bvh_ = {faces_.size(), [this](std::size_t face) { return boundsOfFaces({&faces_[face], 1}); }};
}

std::optional<glm::vec3> Colliders::nearestPoint(glm::vec3 point, float radius) const {
    std::optional<glm::vec3> found;
    bvh_.forEachNear({point, point}, radius, [&](std::size_t face) {
        if (const glm::vec3 nearest = nearestOnFace(faces_[face], point); glm::distance(point, nearest) < radius) {
            radius = glm::distance(point, nearest);
            found = nearest;
        }
    });
    return found;
}

} // namespace sward
