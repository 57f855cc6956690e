#include "core/assets/organ_geometry.h"

#include <algorithm>

namespace sward {

namespace {

/// Twice the area of a polygon, whichever way it winds.
float doubledArea(std::span<const glm::vec2> polygon) {
    float sum = 0;
    for (std::size_t corner = 0; corner < polygon.size(); ++corner)
        sum += perpDot(polygon[corner], polygon[corner + 1 < polygon.size() ? corner + 1 : 0]);
    return std::abs(sum);
}

/// The convex hull of the visible texels, anticlockwise, with y up (Andrew 1979, "Another efficient algorithm for
/// convex hulls in two dimensions").
std::vector<glm::vec2> visibleHull(const Image& image) {
    std::array<std::vector<glm::vec2>, 2> sides;
    for (int y = image.height - 1; y >= 0; --y) {
        const std::span row(&image.at(0, y), static_cast<std::size_t>(image.width));
        const auto isVisible = [](glm::u8vec4 texel) { return texel.a > 100; };
        const std::array edges{row.rend() - std::find_if(row.rbegin(), row.rend(), isVisible),
                               std::ranges::find_if(row, isVisible) - row.begin()};
        for (std::size_t index = 0; index < 4 && edges[0] > 0; ++index) {
            std::vector<glm::vec2>& side = sides[index / 2];
            const glm::vec2 point = glm::vec2(edges[index / 2], image.height - y - 1 + static_cast<int>(index % 2)) /
                                    glm::vec2(image.width, image.height);
            while (side.size() > 1 &&
                   perpDot(side.back() - side.end()[-2], point - side.back()) * (index < 2 ? 1.0F : -1.0F) <= 0)
                side.pop_back();
            side.push_back(point);
        }
    }
    sides[0].insert(sides[0].end(), sides[1].rbegin(), sides[1].rend());
    return sides[0];
}

/// Tests only the three edges that touch the corner `moved` or the next one.
bool encloses(std::span<const glm::vec2> polygon, std::span<const glm::vec2> hull, std::size_t moved) {
    // About a texel may be cut off the tip of a leaf.
    constexpr float tolerance = 0.004F;
    for (const std::size_t corner :
         {moved, (moved + 1) % polygon.size(), (moved + polygon.size() - 1) % polygon.size()}) {
        const glm::vec2 edge = polygon[(corner + 1) % polygon.size()] - polygon[corner];
        const float length = glm::length(edge);
        if (length < 0.02F || std::ranges::any_of(hull, [&](glm::vec2 point) {
                return perpDot(edge, point - polygon[corner]) < -tolerance * length;
            }))
            return false;
    }
    return true;
}

} // namespace

// A local search that moves two neighbouring corners at a time.
std::vector<glm::vec2> fitCardOutline(const Image& image, bool hasMidrib) {
    const std::vector<glm::vec2> hull = visibleHull(image);
    std::vector<glm::vec2> best = hasMidrib ? std::vector<glm::vec2>{{0.5, 0}, {1, 0}, {1, 1}, {0.5, 1}, {0, 1}, {0, 0}}
                                            : std::vector<glm::vec2>{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const auto moved = [&](glm::vec2 point, std::size_t corner, int direction, float step) {
        const glm::vec2 offset = glm::vec2(direction % 3 - 1, direction / 3 - 1) * step;
        // Each half stays on its side of the fold.
        const float minX = !hasMidrib || corner > 3 ? 0 : corner % 3 == 0 ? 0.5F : 0.52F;
        const float maxX = !hasMidrib || corner == 1 || corner == 2 ? 1 : corner % 3 == 0 ? 0.5F : 0.48F;
        return glm::clamp(point + offset, {minX, 0}, {maxX, 1});
    };
    std::vector<glm::vec2> trial;
    float bestArea = doubledArea(best);
    for (int round = 0; round < 24 && !hull.empty(); ++round) {
        const float step = 0.16F * std::pow(0.85F, static_cast<float>(round));
        for (std::size_t corner = 0; corner < best.size(); ++corner) {
            const std::size_t next = (corner + 1) % best.size();
            for (int move = 0; move < 81; ++move) {
                trial = best;
                trial[corner] = moved(best[corner], corner, move % 9, step);
                trial[next] = moved(best[next], next, move / 9, step);
                if (const float area = doubledArea(trial); area < bestArea - 1e-5F && encloses(trial, hull, corner)) {
                    best = trial;
                    bestArea = area;
                }
            }
        }
    }
    return best;
}

} // namespace sward
