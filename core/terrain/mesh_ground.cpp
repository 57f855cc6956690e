#include "core/terrain/mesh_ground.h"

#include "core/base/hash.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>
#include <utility>

namespace sward {
namespace {

void addTriangles(const MeshAsset::Object& object, std::vector<GroundTriangle>& triangles) {
    for (std::size_t first = 0; first < object.indices.size(); first += 3) {
        GroundTriangle& triangle = triangles.emplace_back();
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = object.indices[first + corner];
            triangle[corner] = {object.positions[vertex], packUpwardNormal(object.normals[vertex])};
        }
    }
}

glm::vec3 faceNormalOf(const GroundTriangle& triangle) {
    return normalisedOr(
        glm::cross(triangle[1].position - triangle[0].position, triangle[2].position - triangle[0].position), axisY);
}

/// The segment in which two triangles intersect, as a degenerate triangle.
std::optional<GroundTriangle> intersectionOf(const GroundTriangle& blocker, const GroundTriangle& ground) {
    const glm::vec3 normal = faceNormalOf(blocker);
    std::array<glm::vec3, 2> ends{};
    std::size_t found = 0;
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const glm::vec3 from = ground[edge].position;
        const glm::vec3 to = ground[(edge + 1) % 3].position;
        const float a = glm::dot(from - blocker[0].position, normal);
        const float b = glm::dot(to - blocker[0].position, normal);
        if ((a > 0) != (b > 0))
            ends[found++] = glm::mix(from, to, a / (a - b));
    }
    if (found == 0)
        return std::nullopt;
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const glm::vec3 from = blocker[edge].position;
        const glm::vec3 inward = glm::cross(normal, blocker[(edge + 1) % 3].position - from);
        const float a = glm::dot(ends[0] - from, inward);
        const float b = glm::dot(ends[1] - from, inward);
        if (a <= 0 && b <= 0)
            return std::nullopt;
        if (a < 0 || b < 0)
            ends[a < 0 ? 0 : 1] = glm::mix(ends[0], ends[1], a / (a - b));
    }
    return GroundTriangle{{{ends[0]}, {ends[1]}, {ends[1]}}};
}

/// Adds the segments where blockers cut the ground, such as a shoreline, since margins also apply from those.
void addIntersections(const TriangleGrid& ground, std::vector<GroundTriangle>& blockers, std::vector<float>& margins) {
    const std::size_t count = blockers.size();
    std::vector<std::size_t> testedWith(count > 0 ? ground.triangles().size() : 0, count);
    for (std::size_t index = 0; index < count; ++index) {
        const GroundTriangle blocker = blockers[index];
        if (glm::cross(blocker[1].position - blocker[0].position, blocker[2].position - blocker[0].position) ==
            glm::vec3(0))
            continue;
        ground.forEachNear(footprintOf(blocker).expanded(0.01F), [&](std::uint32_t each) {
            if (std::exchange(testedWith[each], index) == index)
                return;
            if (const std::optional<GroundTriangle> line = intersectionOf(blocker, ground.triangles()[each]))
                blockers.push_back(*line);
        });
        margins.resize(blockers.size(), margins[index]);
    }
}

/// Barycentric weights in xz, or nullopt outside the triangle. The test uses only sums and products (edge functions),
/// which round identically on every GPU and for both triangles of an edge, so it is watertight.
std::optional<glm::vec3> weightsAt(const GroundTriangle& triangle, glm::vec2 point) {
    const glm::vec2 a = xz(triangle[0].position) - point;
    const glm::vec2 b = xz(triangle[1].position) - point;
    const glm::vec2 c = xz(triangle[2].position) - point;
    const glm::vec3 weights(perpDot(b, c), perpDot(c, a), perpDot(a, b));
    const glm::vec3 zero(0);
    const bool isInside = weights != zero && (glm::all(glm::greaterThanEqual(weights, zero)) ||
                                              glm::all(glm::lessThanEqual(weights, zero)));
    return isInside ? std::optional(weights / (weights.x + weights.y + weights.z)) : std::nullopt;
}

float interpolateHeight(const GroundTriangle& triangle, glm::vec3 weights) {
    return glm::dot(weights, {triangle[0].position.y, triangle[1].position.y, triangle[2].position.y});
}

/// The point of a segment that is nearest to `point` in xz. For a vertical segment, its top.
glm::vec3 nearestOnSegmentXz(glm::vec2 point, glm::vec3 from, glm::vec3 to) {
    const glm::vec2 line = xz(to - from);
    if (glm::dot(line, line) < 1e-12F)
        return from.y > to.y ? from : to;
    return glm::mix(from, to, glm::clamp(glm::dot(point - xz(from), line) / glm::dot(line, line), 0.0F, 1.0F));
}

} // namespace

Bounds levelBounds(const Terrain& terrain) {
    if (!terrain.meshAsset)
        return {};
    Bounds local;
    for (const MeshAsset::Object& object : terrain.meshAsset->objects)
        for (const glm::vec3 position : object.positions)
            local.add(position);
    Bounds placed;
    placed.add(local, glm::mat4(terrain.meshAsset->toMetres(terrain.units, terrain.up)));
    return placed;
}

MeshGround::MeshGround(const Terrain& terrain) : Ground(terrain) {
    assert(terrain.meshAsset);
    const glm::mat3 transform = terrain.meshAsset->toMetres(terrain.units, terrain.up);
    std::vector<GroundTriangle> ground;
    std::vector<GroundTriangle> blockers;
    Bounds box;
    ground.reserve(std::transform_reduce(terrain.meshAsset->objects.begin(), terrain.meshAsset->objects.end(),
                                         std::size_t{0}, std::plus(),
                                         [](const MeshAsset::Object& object) { return object.indices.size() / 3; }));
    for (const MeshAsset::Object& object : terrain.meshAsset->objects) {
        const LevelObject settings = terrain.objectNamed(object.name);
        if (settings.role == ObjectRole::Ignored)
            continue;
        MeshAsset::Object& placed = objects_.emplace_back(PlacedObject{settings.role, object}).object;
        for (glm::vec3& position : placed.positions)
            position = transform * position;
        for (glm::vec3& normal : placed.normals)
            normal = normalisedOr(transform * normal, axisY);
        addTriangles(placed, settings.role == ObjectRole::Ground ? ground : blockers);
        margins_.resize(blockers.size(), static_cast<float>(settings.margin) + texelMetres * std::sqrt(0.5F));
    }
    for (const GroundTriangle& triangle : ground)
        for (const GroundVertex& corner : triangle)
            box.add(corner.position);
    surface_ = {std::move(ground), {}};
    addIntersections(surface_, blockers, margins_);
    blockers_ = {std::move(blockers), margins_};
    // The grid's extent is slightly larger, so it also contains the vertices on the maximum edges.
    const Rectangle& extent = surface_.extent();
    setBounds(box.empty() ? Bounds{glm::vec3(0), glm::vec3(1, 0, 1)}
                          : Bounds{{extent.min.x, box.min.y, extent.min.y}, {extent.max.x, box.max.y, extent.max.y}});
}

Bounds MeshGround::objectBounds(const std::string& name) const {
    Bounds box;
    for (const PlacedObject& placed : objects_)
        for (const glm::vec3 position :
             placed.object.name == name ? std::span(placed.object.positions) : std::span<const glm::vec3>())
            box.add(position);
    return box;
}

std::optional<MeshGround::Hit> MeshGround::findTopHit(glm::vec2 point) const {
    std::optional<Hit> top;
    for (const std::uint32_t index : surface_.trianglesNear(point)) {
        const GroundTriangle& triangle = surface_.triangles()[index];
        if (const std::optional<glm::vec3> weights = weightsAt(triangle, point))
            if (const float height = interpolateHeight(triangle, *weights); !top || height > top->height)
                top = {&triangle, *weights, height};
    }
    return top;
}

// In xz, an interior edge appears once in each direction. If every edge near the region is interior, no boundary
// crosses the region, and testing one point is enough.
bool MeshGround::containsAll(const Rectangle& region) const {
    std::vector<std::uint32_t> nearby;
    surface_.forEachNear(region, [&](std::uint32_t index) { nearby.push_back(index); });
    std::ranges::sort(nearby);
    nearby.erase(std::unique(nearby.begin(), nearby.end()), nearby.end());

    // Every edge inside a surface is run once in each direction, so the hashes of the two cancel out.
    std::uint64_t openEdges = 0;
    const auto keyOf = [](glm::vec2 corner) { return std::bit_cast<std::uint64_t>(corner + 0.0F); };
    for (const std::uint32_t index : nearby) {
        const GroundTriangle& triangle = surface_.triangles()[index];
        const float winding =
            perpDot(xz(triangle[1].position - triangle[0].position), xz(triangle[2].position - triangle[0].position));
        for (std::size_t corner = 0; corner < 3 && winding != 0; ++corner) {
            const glm::vec2 from = xz(triangle[corner].position);
            const glm::vec2 to = xz(triangle[(corner + (winding > 0 ? 1 : 2)) % 3].position);
            if (Rectangle::fromCorners(from, to).expanded(0.005F).overlaps(region))
                openEdges += combine64(mix64(keyOf(from)), keyOf(to)) - combine64(mix64(keyOf(to)), keyOf(from));
        }
    }
    return openEdges == 0 && contains((region.min + region.max) / 2.0F);
}

float MeshGround::heightAt(glm::vec2 point) const {
    const std::optional<Hit> hit = findTopHit(point);
    return hit ? hit->height : bounds().min.y;
}

glm::vec3 MeshGround::normalAt(glm::vec2 point) const {
    const std::optional<Hit> hit = findTopHit(point);
    glm::vec3 normal(0);
    for (int corner = 0; hit && corner < 3; ++corner)
        normal += unpackUpwardNormal((*hit->triangle)[static_cast<std::size_t>(corner)].normal) * hit->weights[corner];
    return normalisedOr(normal, axisY);
}

float MeshGround::slopeAt(glm::vec2 point) const {
    const std::optional<Hit> hit = findTopHit(point);
    return hit ? glm::degrees(std::acos(std::min(std::abs(faceNormalOf(*hit->triangle).y), 1.0F))) : 0;
}

Bounds MeshGround::boundsOf(const Rectangle& region) const {
    Bounds box;
    surface_.forEachNear(region, [&](std::uint32_t index) {
        for (const GroundVertex& corner : surface_.triangles()[index])
            box.add(corner.position);
    });
    return box.empty() ? box : Bounds{{region.min.x, box.min.y, region.min.y}, {region.max.x, box.max.y, region.max.y}};
}

std::vector<GroundVertex> MeshGround::verticesIn(const Rectangle& region) const {
    std::map<std::array<float, 3>, GroundVertex> byPosition;
    surface_.forEachNear(region, [&](std::uint32_t index) {
        for (const GroundVertex& corner : surface_.triangles()[index])
            if (region.contains(xz(corner.position)))
                byPosition.try_emplace({corner.position.z, corner.position.x, corner.position.y}, corner);
    });
    std::vector<GroundVertex> vertices;
    vertices.reserve(byPosition.size());
    for (const auto& [key, corner] : byPosition)
        vertices.push_back(corner);
    return vertices;
}

std::optional<glm::vec3> MeshGround::raycast(const Ray& ray) const {
    const float stepLength = 1 / surface_.cellsPerMetre();
    const float middle = glm::dot(bounds().centre() - ray.origin, ray.direction);
    const float first = std::max(middle - bounds().radius(), 0.0F);
    const auto steps = static_cast<int>(std::min(2 * bounds().radius() / stepLength, 20'000.0F)) + 1;
    float nearest = std::numeric_limits<float>::max();
    for (int index = 0; index < steps && first + stepLength * static_cast<float>(index) < nearest; ++index) {
        const glm::vec2 from = xz(ray.origin + ray.direction * (first + stepLength * static_cast<float>(index)));
        surface_.forEachNear(Rectangle::fromCorners(from, from + xz(ray.direction) * stepLength).expanded(0.01F),
                             [&](std::uint32_t each) {
                                 const GroundTriangle& triangle = surface_.triangles()[each];
                                 nearest =
                                     std::min(nearest, intersectTriangle(ray, triangle[0].position,
                                                                         triangle[1].position, triangle[2].position)
                                                           .value_or(nearest));
                             });
    }
    if (nearest == std::numeric_limits<float>::max())
        nearest = ray.direction.y < 0 ? (bounds().min.y - ray.origin.y) / ray.direction.y : -1;
    return nearest < 0 ? std::nullopt : std::optional(ray.origin + ray.direction * nearest);
}

bool MeshGround::isBlocked(glm::vec2 point) const {
    const auto isAboveGround = [&](glm::vec3 onBlocker) {
        // A road that is coplanar with the ground must block despite rounding errors.
        constexpr float tolerance = 0.01F;
        std::optional<Hit> ground = findTopHit(xz(onBlocker));
        if (!ground)
            ground = findTopHit(point);
        return !ground || onBlocker.y >= ground->height - tolerance;
    };
    return std::ranges::any_of(blockers_.trianglesNear(point), [&](std::uint32_t index) {
        const GroundTriangle& triangle = blockers_.triangles()[index];
        const auto passesNear = [&](std::size_t edge) {
            const glm::vec3 nearest =
                nearestOnSegmentXz(point, triangle[edge].position, triangle[(edge + 1) % 3].position);
            return glm::distance(point, xz(nearest)) < margins_[index] && isAboveGround(nearest);
        };
        const std::optional<glm::vec3> weights = weightsAt(triangle, point);
        return (weights && isAboveGround({point.x, interpolateHeight(triangle, *weights), point.y})) || passesNear(0) ||
               passesNear(1) || passesNear(2);
    });
}

bool MeshGround::mayBlock(const Rectangle& region) const {
    bool found = false;
    blockers_.forEachNear(region, [&](std::uint32_t /*index*/) { found = true; });
    return found;
}

} // namespace sward
