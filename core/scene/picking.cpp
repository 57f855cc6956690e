#include "core/scene/picking.h"

#include <algorithm>

namespace sward {
namespace {

float angleTo(const Ray& ray, glm::vec3 point) {
    const glm::vec3 offset = point - ray.origin;
    return std::atan2(glm::length(glm::cross(offset, ray.direction)), glm::dot(offset, ray.direction));
}

/// The least angle between the ray and the line from `from` to `to`, nearly.
float angleToEdge(const Ray& ray, glm::vec3 from, glm::vec3 to) {
    const glm::vec3 start = glm::cross(from - ray.origin, ray.direction);
    const glm::vec3 run = glm::cross(to - from, ray.direction);
    const float along = std::clamp(-glm::dot(start, run) / std::max(glm::dot(run, run), 1e-20F), 0.0F, 1.0F);
    return angleTo(ray, glm::mix(from, to, along));
}

/// The smaller of two misses is the better pick: the nearer the ray, and then the nearer the eye.
using Miss = std::pair<float, float>;

std::optional<PieceOfStep> pieceOf(const PosedMesh& posed, std::uint32_t joint) {
    const auto [before, after] = posed.mesh->pieces[joint];
    const float share = posed.mesh->shareAt(posed.progress);
    if (share > 0 && after != noPiece)
        return PieceOfStep{posed.mesh->step + 1, after};
    return before != noPiece && share < 1 ? std::optional(PieceOfStep{posed.mesh->step, before}) : std::nullopt;
}

std::pair<Miss, std::optional<PieceOfStep>> nearestPiece(const Ray& ray, const PosedMesh& posed) {
    const PlantMesh& mesh = *posed.mesh;
    const FlatArray<PosedVertex> vertices = mesh.posed(mesh.keyAt(posed.progress));
    // The foot counts, so that a plant that has not sprouted can be picked too.
    Miss least{angleTo(ray, glm::vec3(0)), std::numeric_limits<float>::max()};
    std::optional<PieceOfStep> nearest;
    const FlatArray<std::uint32_t> indices = mesh.indices();
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const auto corner = [&](std::size_t index) { return vertices[indices[first + index]].position; };
        const std::optional<PieceOfStep> piece = pieceOf(posed, vertices[indices[first + 2]].joint);
        const std::optional<float> hit = distanceToTriangle(ray, corner(0), corner(1), corner(2));
        if (!piece || (!hit && least.first == 0))
            continue;
        const Miss miss =
            hit ? Miss{0, *hit}
                : Miss{std::min(angleToEdge(ray, corner(0), corner(1)), angleToEdge(ray, corner(1), corner(2))),
                       glm::distance(ray.origin, corner(2))};
        if (miss < least) {
            least = miss;
            nearest = piece;
        }
    }
    return {least, nearest};
}

} // namespace

std::optional<Pick> pickPlant(const Scene& scene, const Ray& ray, float slack) {
    std::optional<Pick> picked;
    Miss best{slack, 0};
    // From near to far, so that the first hit spares the rest of a forest.
    std::vector<std::pair<float, const PlacedPlant*>> byRange;
    for (const PlacedPlant& plant : scene.plants) {
        Bounds reach;
        reach.add(plant.posed.mesh->reach, plant.transform);
        byRange.emplace_back(reach.empty() ? 0 : glm::distance(ray.origin, reach.centre()) - reach.radius(), &plant);
    }
    std::ranges::sort(byRange);

    for (const auto& [range, placed] : byRange) {
        if (best.first == 0 && range > best.second)
            break;
        const PlacedPlant& plant = *placed;
        const glm::mat4 intoPlant = glm::inverse(plant.transform);
        const Ray own{intoPlant * glm::vec4(ray.origin, 1), glm::normalize(glm::mat3(intoPlant) * ray.direction)};
        Bounds reach = plant.posed.mesh->reach;
        reach.add(glm::vec3(0));
        const float away = glm::distance(own.origin, reach.centre());
        if (away > reach.radius() && angleTo(own, reach.centre()) > std::asin(reach.radius() / away) + slack)
            continue;
        auto [miss, piece] = nearestPiece(own, plant.posed);
        miss.second *= glm::length(glm::vec3(plant.transform[0]));
        if (miss < best) {
            best = miss;
            picked = {plant.index, plant.posed.mesh->phase == 0 ? piece : std::nullopt};
        }
    }
    return picked;
}

std::optional<std::size_t> pickObstacle(const Scene& scene, const Ray& ray) {
    std::optional<std::size_t> picked;
    float least = std::numeric_limits<float>::max();
    for (std::size_t index = 0; index < scene.project->obstacles.size(); ++index) {
        const Level::Object shape = shapeOf(scene.project->obstacles[index], *scene.ground);
        for (auto corner = shape.indices.begin(); corner != shape.indices.end(); corner += 3) {
            if (const auto hit = distanceToTriangle(ray, shape.positions[corner[0]], shape.positions[corner[1]],
                                                    shape.positions[corner[2]]);
                hit && *hit < least) {
                least = *hit;
                picked = index;
            }
        }
    }
    return picked;
}

} // namespace sward
