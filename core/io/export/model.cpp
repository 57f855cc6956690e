#include "core/io/export/model.h"

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/plant/mesher.h"

#include <fmt/format.h>

namespace sward {
namespace {

constexpr std::uint64_t maxExportBytes = 4'000'000'000;

/// The variants of a species each make their own copies of its textures.
bool sameTexture(const TexturePointer& a, const TexturePointer& b) {
    return a == b || (a && b && a->colours == b->colours && a->normals == b->normals);
}

} // namespace

void enforceExportLimits(std::uint64_t triangles, std::uint64_t bytes, std::string_view remedy) {
    if (triangles > maxTriangles)
        throw Fault(fmt::format("the export would have {} triangles, and the limit is {}; {}", withCommas(triangles),
                                withCommas(maxTriangles), remedy));
    if (bytes > maxExportBytes)
        throw Fault(fmt::format("the export would take {:.1f} GB, and the limit is 4 GB; {}",
                                static_cast<double>(bytes) / 1e9, remedy));
}

const Image* ModelSurface::colourMap() const {
    return finish.texture && !finish.texture->colours.values.empty() ? &finish.texture->colours : nullptr;
}

const Image* ModelSurface::normalMap() const {
    return finish.texture && !finish.texture->normals.values.empty() ? &finish.texture->normals : nullptr;
}

// Blender drops a face that has the vertices of another, and shades black one that lies on another. So a back has one
// corner of its own, a hair behind; neighbours share it.
ModelSurface ModelSurface::withBacks() const {
    ModelSurface both = *this;
    std::optional<std::uint32_t> twinned;
    for (auto front = indices.begin(); litFromAbove && front != indices.end(); front += 3) {
        std::array back{front[0], front[2], front[1]};
        if (std::ranges::count(back, twinned) == 0) {
            const auto edge = [&](int corner) {
                return vertices[front[corner]].position - vertices[front[0]].position;
            };
            twinned = front[2];
            both.vertices.emplace_back(vertices[front[2]]).position -=
                0.002F * glm::length(edge(2)) * normalisedOr(glm::cross(edge(1), edge(2)), axisY);
        }
        std::ranges::replace(back, twinned, static_cast<std::uint32_t>(both.vertices.size() - 1));
        both.indices.insert(both.indices.end(), back.begin(), back.end());
    }
    return both;
}

// Any direction in the surface would do where the picture has none.
std::vector<glm::vec4> ModelSurface::tangents() const {
    std::vector<std::pair<glm::vec3, glm::vec3>> sums(vertices.size());
    for (auto corners = indices.begin(); corners != indices.end(); corners += 3) {
        const auto edge = [&](auto member, int corner) {
            return vertices[corners[corner]].*member - vertices[corners[0]].*member;
        };
        const glm::vec2 first = edge(&ModelVertex::uv, 1);
        const glm::vec2 second = edge(&ModelVertex::uv, 2);
        const glm::mat2x3 edges(edge(&ModelVertex::position, 1), edge(&ModelVertex::position, 2));
        const float hand = first.x * second.y < first.y * second.x ? -1 : 1;
        for (const std::uint32_t vertex : std::span(corners, 3)) {
            sums[vertex].first += edges * glm::vec2(second.y, -first.y) * hand;
            sums[vertex].second += edges * glm::vec2(second.x, -first.x) * hand;
        }
    }
    std::vector<glm::vec4> found;
    for (const auto& [right, up] : sums) {
        const glm::vec3 normal = vertices[found.size()].normal;
        const glm::vec3 across = glm::cross(normalisedOr(up, axisY), normal);
        const glm::vec3 tangent =
            glm::length(across) > 1e-3F ? glm::normalize(across) : aim(noRotation, normal) * axisX;
        const float hand = glm::dot(tangent, right) < 0 ? -1 : 1;
        found.emplace_back(hand * tangent, hand);
    }
    return found;
}

void ModelSurface::closeQuad() {
    const auto first = static_cast<std::uint32_t>(vertices.size() - 4);
    indices.insert(indices.end(), {first, first + 1, first + 2, first + 1, first + 3, first + 2});
}

std::uint64_t ModelMesh::triangles() const {
    std::uint64_t sum = 0;
    for (const ModelSurface& surface : surfaces)
        sum += surface.indices.size() / 3 * (surface.litFromAbove ? 2 : 1);
    return sum;
}

std::uint64_t ModelMesh::bytes() const {
    std::uint64_t sum = 0;
    for (const ModelSurface& surface : surfaces) {
        const bool isGrass = surface.kind == ModelSurface::Grass;
        sum +=
            surface.vertices.size() * ((isGrass ? 44 : 84) + 24 * surface.targets.size()) + surface.indices.size() * 4;
    }
    return sum;
}

Bounds ModelMesh::bounds() const {
    Bounds box;
    for (const ModelSurface& surface : surfaces)
        for (const ModelVertex& vertex : surface.vertices)
            box.add(vertex.position);
    return box;
}

std::uint64_t trianglesOf(const Model& model) {
    std::uint64_t sum = 0;
    for (const ModelNode& node : model)
        sum += node.mesh->triangles() * std::max<std::size_t>(node.instances.size(), 1);
    return sum;
}

std::size_t MaterialList::indexOf(const ModelSurface& surface) {
    const Finish& finish = surface.finish;
    const auto known = std::ranges::find_if(entries_, [&](const Entry& entry) {
        return entry.finish.name == finish.name && entry.finish.thin == finish.thin &&
               sameTexture(entry.finish.texture, finish.texture);
    });
    if (known != entries_.end())
        return static_cast<std::size_t>(known - entries_.begin());
    entries_.push_back({finish, names_.take(validUtf8(finish.name))});
    return entries_.size() - 1;
}

} // namespace sward
