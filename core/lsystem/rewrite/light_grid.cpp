#include "core/lsystem/rewrite/light_grid.h"

#include <algorithm>
#include <utility>

namespace sward::lsys {
namespace {

Bounds boundsOfCasters(std::span<const ShadowCaster> casters) {
    Bounds bounds{glm::vec3(0), glm::vec3(0)};
    for (const ShadowCaster& each : casters)
        bounds.add(each.position);
    return bounds;
}

/// Whether the 45° shadow pyramid below `point` reaches the plant's bounds, or the point is close beside them.
bool canShade(glm::vec3 point, const Bounds& plant) {
    const glm::vec2 gap = xz(glm::abs(point - glm::clamp(point, plant.min, plant.max)));
    return std::max(gap.x, gap.y) < std::max(point.y - plant.min.y, 0.5F * plant.radius());
}

ShadowGrid makeShadowGrid(std::span<const ShadowCaster> own, std::span<const ShadowCaster> neighbours) {
    const Bounds plant = boundsOfCasters(own);
    Bounds all = plant;
    std::size_t count = own.size();
    for (const ShadowCaster& each : neighbours) {
        if (canShade(each.position, plant)) {
            all.add(each.position);
            ++count;
        }
    }
    // Cells are cubic, and the resolution follows the number of casters.
    const glm::vec3 size = all.max - all.min;
    const float half = std::max({size.x, size.y, size.z}) / 2;
    // Three times the cube root. The half keeps a perfect cube clear of the C library's rounding.
    const int resolution = std::clamp(static_cast<int>(std::cbrt(27 * static_cast<double>(count) + 0.5)), 6, 32);
    return {{all.centre() - half, all.centre() + half}, resolution, 0.3F};
}

} // namespace

std::vector<ShadowCaster> computeShadowCasters(const Skeleton& skeleton, const Program& program) {
    float size = 0;
    for (const Node& node : skeleton.nodes)
        size = std::max(size, glm::length(node.tip));
    std::vector<ShadowCaster> casters;
    std::map<std::uint32_t, std::array<glm::vec3, 2>> fans; // Per polygon: its first and latest vertex.
    for (const Node& node : skeleton.nodes) {
        ShadowCaster& caster = casters.emplace_back(ShadowCaster{(skeleton.baseOf(node) + node.tip) / 2.0F, 0});
        if (node.kind == NodeKind::Stem) {
            // Pipe-model widths are not known yet, and a turtle's can be far too large, so scale by the plant's size.
            caster.area = node.length * (program.pipe ? 0.005F * size : std::min(node.width, 0.02F * size));
        } else if (node.kind == NodeKind::Organ) {
            const OrganDecl& organ = program.organs[node.shapeIndex];
            const double aspectRatio = organ.width > 0 ? organ.width / organ.size() : 0.55;
            // A leaf fills about 70% of its bounding rectangle.
            caster.area = 0.7F * node.width * node.width * static_cast<float>(aspectRatio);
        } else if (node.kind == NodeKind::PolygonVertex) {
            auto& [first, latest] = fans.try_emplace(node.shapeIndex, std::array{node.tip, node.tip}).first->second;
            caster.area = glm::length(glm::cross(std::exchange(latest, node.tip) - first, node.tip - first)) / 2;
        }
    }
    return casters;
}

LightGrid::LightGrid(std::span<const ShadowCaster> own, std::span<const ShadowCaster> neighbours, Options options)
    : size_(2 * boundsOfCasters(own).radius()), grid_(makeShadowGrid(own, neighbours)) {
    // `ShadowGrid` is tuned for visibility through a crown. Growth depends on usable light, which falls off faster.
    constexpr float absorption = 2;
    for (const ShadowCaster& each : options.selfShadowing ? own : own.first(0))
        if (each.area > 0 && size_ > 0)
            grid_.addFoliage(each.position, absorption * each.area);
    for (const Bounds plant = boundsOfCasters(own); const ShadowCaster& each : neighbours)
        if (canShade(each.position, plant))
            grid_.addFoliage(each.position, absorption * each.area);
    grid_.propagateLight(options.hasDirections);
}

} // namespace sward::lsys
