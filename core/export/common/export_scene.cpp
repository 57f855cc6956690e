#include "core/export/common/export_scene.h"

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/plant/mesh/mesher.h"

#include <fmt/format.h>

#include <cassert>

namespace sward {
namespace {

constexpr std::uint64_t maxExportBytes = 4'000'000'000;

/// Compares textures by content, since each variant of a species generates its own copy.
bool isSameMaterial(SurfaceMaterial a, const SurfaceMaterial& b) {
    if (a.name != b.name || a.twoSided != b.twoSided)
        return false;
    if (a.texture != b.texture && a.texture && b.texture && a.texture->colours == b.texture->colours &&
        a.texture->normals == b.texture->normals)
        a.texture = b.texture;
    return a.looksLike(b);
}

} // namespace

void enforceExportLimits(std::uint64_t triangles, std::uint64_t bytes, std::string_view remedy) {
    if (triangles > maxTriangles)
        throw Error(fmt::format("the export would have {} triangles, and the limit is {}; {}", withCommas(triangles),
                                withCommas(maxTriangles), remedy));
    if (bytes > maxExportBytes)
        throw Error(fmt::format("the export would take {:.1f} GB, and the limit is 4 GB; {}",
                                static_cast<double>(bytes) / 1e9, remedy));
}

glm::vec3 ExportPrimitive::meanColour() const {
    glm::dvec3 sum(0);
    for (const ExportVertex& vertex : vertices)
        sum += vertex.colour;
    return sum / std::max(static_cast<double>(vertices.size()), 1.0);
}

void ExportPrimitive::removeDegenerateFaces() {
    assert(targets.empty());
    constexpr auto unused = std::numeric_limits<std::uint32_t>::max();
    const std::vector<ExportVertex> all = std::exchange(vertices, {});
    std::vector<std::uint32_t> renumbered(all.size(), unused);
    std::vector<std::uint32_t> kept;
    for (auto corners = indices.begin(); corners != indices.end(); corners += 3) {
        const glm::vec3 first = all[corners[1]].position - all[corners[0]].position;
        const glm::vec3 second = all[corners[2]].position - all[corners[0]].position;
        // Relative to the coordinates, whose rounding leaves a collapsed face a tiny area.
        const float rounding =
            2e-7F * glm::length(all[corners[0]].position) * (glm::length(first) + glm::length(second));
        if (glm::length(glm::cross(first, second)) > rounding)
            kept.insert(kept.end(), corners, corners + 3);
    }
    for (const std::uint32_t index : kept)
        renumbered[index] = 0;
    vertices.reserve(static_cast<std::size_t>(std::ranges::count(renumbered, 0U)));
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (renumbered[index] == unused)
            continue;
        renumbered[index] = static_cast<std::uint32_t>(vertices.size());
        vertices.push_back(all[index]);
    }
    indices.resize(kept.size());
    std::ranges::transform(kept, indices.begin(), [&](std::uint32_t index) { return renumbered[index]; });
}

// Blender drops a face with the same vertices as another, and shades coincident faces black. So each back face gets one
// duplicated vertex, slightly behind the front, which adjacent back faces share.
ExportPrimitive ExportPrimitive::withBackFaces() const {
    assert(!litFromAbove || targets.empty());
    ExportPrimitive result = *this;
    std::optional<std::uint32_t> duplicated;
    for (auto front = indices.begin(); litFromAbove && front != indices.end(); front += 3) {
        std::array back{front[0], front[2], front[1]};
        if (std::ranges::count(back, duplicated) == 0) {
            const auto edge = [&](int corner) {
                return vertices[front[corner]].position - vertices[front[0]].position;
            };
            duplicated = front[2];
            result.vertices.emplace_back(vertices[front[2]]).position -=
                0.002F * glm::length(edge(2)) * normalisedOr(glm::cross(edge(1), edge(2)), axisY);
        }
        std::ranges::replace(back, duplicated, static_cast<std::uint32_t>(result.vertices.size() - 1));
        result.indices.insert(result.indices.end(), back.begin(), back.end());
    }
    return result;
}

// Accumulates UV derivatives per vertex. Where the UVs are degenerate, any tangent in the surface is used.
std::vector<glm::vec4> ExportPrimitive::computeTangents() const {
    std::vector<std::pair<glm::vec3, glm::vec3>> sums(vertices.size());
    for (auto corners = indices.begin(); corners != indices.end(); corners += 3) {
        const auto edge = [&](auto attribute, int corner) {
            return vertices[corners[corner]].*attribute - vertices[corners[0]].*attribute;
        };
        const glm::vec2 first = edge(&ExportVertex::uv, 1);
        const glm::vec2 second = edge(&ExportVertex::uv, 2);
        const glm::mat2x3 edges(edge(&ExportVertex::position, 1), edge(&ExportVertex::position, 2));
        const float handedness = first.x * second.y < first.y * second.x ? -1 : 1;
        for (const std::uint32_t vertex : std::span(corners, 3)) {
            sums[vertex].first += edges * glm::vec2(second.y, -first.y) * handedness;
            sums[vertex].second += edges * glm::vec2(second.x, -first.x) * handedness;
        }
    }
    std::vector<glm::vec4> tangents;
    for (const auto& [right, up] : sums) {
        const glm::vec3 normal = vertices[tangents.size()].normal;
        const glm::vec3 across = glm::cross(normalisedOr(up, axisY), normal);
        const glm::vec3 tangent =
            glm::length(across) > 1e-3F ? glm::normalize(across) : alignHeading(identityRotation, normal) * axisX;
        const float handedness = glm::dot(tangent, right) < 0 ? -1 : 1;
        tangents.emplace_back(handedness * tangent, handedness);
    }
    return tangents;
}

void ExportPrimitive::addQuadIndices() {
    assert(vertices.size() >= 4);
    const auto first = static_cast<std::uint32_t>(vertices.size() - 4);
    indices.insert(indices.end(), {first, first + 1, first + 2, first + 1, first + 3, first + 2});
}

std::uint64_t ExportMesh::triangles() const {
    std::uint64_t sum = 0;
    for (const ExportPrimitive& primitive : primitives)
        sum += primitive.indices.size() / 3 * (primitive.litFromAbove ? 2 : 1);
    return sum;
}

std::uint64_t ExportMesh::bytes() const {
    std::uint64_t sum = 0;
    for (const ExportPrimitive& primitive : primitives) {
        const bool isGrass = primitive.kind == ExportPrimitive::Grass;
        sum += primitive.vertices.size() * ((isGrass ? bytesPerGrassVertex : bytesPerVertex) +
                                            bytesPerTargetVertex * primitive.targets.size()) +
               primitive.indices.size() * 4;
    }
    return sum;
}

Bounds ExportMesh::bounds() const {
    Bounds box;
    for (const ExportPrimitive& primitive : primitives)
        for (const ExportVertex& vertex : primitive.vertices)
            box.add(vertex.position);
    return box;
}

std::uint64_t countTriangles(const ExportScene& scene) {
    std::uint64_t sum = 0;
    for (const ExportNode& node : scene)
        sum += node.mesh->triangles() * std::max<std::size_t>(node.instances.size(), 1);
    return sum;
}

std::size_t MaterialList::findOrAdd(const ExportPrimitive& primitive) {
    const SurfaceMaterial& material = primitive.material;
    const auto known = std::ranges::find_if(entries_, [&](const Entry& entry) {
        return entry.litFromAbove == primitive.litFromAbove && isSameMaterial(entry.material, material);
    });
    if (known != entries_.end())
        return static_cast<std::size_t>(known - entries_.begin());
    entries_.push_back({material, primitive.litFromAbove, names_.allocate(toValidUtf8(material.name))});
    return entries_.size() - 1;
}

} // namespace sward
