#include "core/lsystem/shade.h"

#include <algorithm>
#include <utility>

namespace sward::lsys {
namespace {

Bounds boundsOfFoliage(std::span<const Foliage> foliage) {
    Bounds bounds{glm::vec3(0), glm::vec3(0)};
    for (const Foliage& each : foliage)
        bounds.add(each.position);
    return bounds;
}

/// Whether light that falls at 45° past `point` can come into `own`, or the point is close beside it.
bool overlooks(glm::vec3 point, const Bounds& own) {
    const glm::vec2 gap = onGround(glm::abs(point - glm::clamp(point, own.min, own.max)));
    return std::max(gap.x, gap.y) < std::max(point.y - own.min.y, 0.5F * own.radius());
}

ShadowGrid gridAround(std::span<const Foliage> own, std::span<const Foliage> neighbours) {
    const Bounds plant = boundsOfFoliage(own);
    Bounds all = plant;
    std::size_t count = own.size();
    for (const Foliage& each : neighbours) {
        if (overlooks(each.position, plant)) {
            all.add(each.position);
            ++count;
        }
    }
    // Cubic cells, and no more of them than the foliage can fill.
    const glm::vec3 size = all.max - all.min;
    const float half = std::max({size.x, size.y, size.z}) / 2;
    const int side = std::clamp(static_cast<int>(3 * std::cbrt(static_cast<double>(count))), 6, 32);
    return {{all.centre() - half, all.centre() + half}, side, 0.3F};
}

} // namespace

std::vector<Foliage> foliageOf(const Skeleton& skeleton, const Program& program) {
    float size = 0;
    for (const Piece& piece : skeleton.pieces)
        size = std::max(size, glm::length(piece.tip));
    std::vector<Foliage> foliage;
    std::map<std::uint32_t, std::array<glm::vec3, 2>> fans; // By polygon: its first corner and its latest.
    for (const Piece& piece : skeleton.pieces) {
        Foliage& own = foliage.emplace_back(Foliage{(skeleton.baseOf(piece) + piece.tip) / 2.0F, 0});
        if (piece.kind == PieceKind::Stem) {
            own.area = piece.length * (program.pipe ? 0.005F * size : std::min(piece.width, 0.02F * size));
        } else if (piece.kind == PieceKind::Organ) {
            const Organ& organ = program.organs[piece.shape];
            const double proportion = organ.width > 0 ? organ.width / organ.size() : 0.55;
            own.area = 0.7F * piece.width * piece.width * static_cast<float>(proportion);
        } else if (piece.kind == PieceKind::Corner) {
            auto& [first, latest] = fans.try_emplace(piece.shape, std::array{piece.tip, piece.tip}).first->second;
            own.area = glm::length(glm::cross(std::exchange(latest, piece.tip) - first, piece.tip - first)) / 2;
        }
    }
    return foliage;
}

Shade::Shade(std::span<const Foliage> own, std::span<const Foliage> neighbours, bool ownCounts)
    : size_(2 * boundsOfFoliage(own).radius()), grid_(gridAround(own, neighbours)) {
    // The grid is tuned for what the eye sees through a crown. Growth goes by the light that leaves can use.
    constexpr float absorption = 2;
    for (const Foliage& each : ownCounts ? own : own.first(0))
        if (each.area > 0 && size_ > 0)
            grid_.addFoliage(each.position, absorption * each.area);
    for (const Bounds plant = boundsOfFoliage(own); const Foliage& each : neighbours)
        if (overlooks(each.position, plant))
            grid_.addFoliage(each.position, absorption * each.area);
    grid_.castShade();
}

} // namespace sward::lsys
