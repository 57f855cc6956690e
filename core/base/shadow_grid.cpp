#include "core/base/shadow_grid.h"

#include "core/base/portable_math.h"

#include <algorithm>
#include <array>

namespace sward {

ShadowGrid::ShadowGrid(const Bounds& bounds, int resolution, float horizonWeight)
    : resolution_(resolution), horizonWeight_(horizonWeight) {
    const float margin = bounds.radius() * 0.1F + 1e-9F;
    origin_ = bounds.min - margin;
    cellsPerMetre_ = static_cast<float>(resolution - 1) / (bounds.max + margin - origin_);
}

std::size_t ShadowGrid::indexOf(glm::ivec3 coord) const {
    const int index = (coord.y * resolution_ + coord.z) * resolution_ + coord.x;
    return static_cast<std::size_t>(index);
}

void ShadowGrid::addFoliage(glm::vec3 position, float area) {
    density_.resize(indexOf({0, resolution_, 0}));
    const glm::vec3 at =
        glm::clamp((position - origin_) * cellsPerMetre_ + 0.5F, 0.0F, static_cast<float>(resolution_) - 0.5F);
    density_[indexOf(at)] += area * cellsPerMetre_.x * cellsPerMetre_.y * cellsPerMetre_.z;
}

// Sweeps the grid from 17 directions (8 horizontal, 9 from above), attenuating light by the Beer-Lambert law.
void ShadowGrid::propagateLight() {
    if (empty())
        return;
    sky_.assign(density_.size(), glm::vec4(0));
    const auto side = static_cast<std::size_t>(resolution_);
    // The light that leaves each cell, inside a border of open sky.
    std::vector<float> transmitted((side + 2) * (side + 2) * (side + 2), 1);
    const auto borderedIndexOf = [&](glm::ivec3 coord) {
        return (coord.y * (resolution_ + 2) + coord.z) * (resolution_ + 2) + coord.x;
    };
    // Directions that differ only in their signs share these.
    std::array<std::vector<float>, 8> halfTransmittances;
    for (int direction = 0; direction < 18; ++direction) {
        const glm::ivec3 step(direction % 3 - 1, direction / 9, direction / 3 % 3 - 1);
        if (step == glm::ivec3(0))
            continue;
        const glm::vec4 weight = glm::vec4(glm::normalize(glm::vec3(step)), 1) * (step.y > 0 ? 1 : horizonWeight_) /
                                 (9 + 8 * horizonWeight_);
        const int axes = std::abs(step.x) + 2 * step.y + 4 * std::abs(step.z);
        std::vector<float>& halves = halfTransmittances[static_cast<std::size_t>(axes)];
        if (halves.empty())
            halves = computeHalfTransmittances(glm::length(glm::vec3(step) / cellsPerMetre_));

        // Each cell is lit through its neighbour toward the light, so that neighbour is visited first.
        const auto sweepCoord = [&](int i, int axis) { return step[axis] > 0 ? resolution_ - 1 - i : i; };
        const int toLight = borderedIndexOf(step);
        const int stride = step.x > 0 ? -1 : 1;
        for (int row = 0; row < resolution_ * resolution_; ++row) {
            const glm::ivec3 first(sweepCoord(0, 0), sweepCoord(row / resolution_, 1),
                                   sweepCoord(row % resolution_, 2));
            const float* half = &halves[indexOf(first)];
            glm::vec4* sky = &sky_[indexOf(first)];
            float* leaving = transmitted.data() + borderedIndexOf(first + 1);
            for (int x = 0, end = resolution_ * stride; x != end; x += stride) {
                const float light = leaving[x + toLight] * half[x];
                leaving[x] = light * half[x];
                // A copy, so that the compiler need not fear aliasing, and uses SIMD.
                const glm::vec4 before = sky[x];
                sky[x] = {before.x + weight.x * light, before.y + weight.y * light, before.z + weight.z * light,
                          before.w + weight.w * light};
            }
        }
    }
}

std::vector<float> ShadowGrid::computeHalfTransmittances(float cellLength) const {
    // The factor 1/8 is: half a cell at a time, randomly oriented leaves project half their area, and clumping and
    // translucency halve that again.
    const float halfExtinction = -0.125F * cellLength;
    std::vector<float> halves(density_.size());
    std::ranges::transform(density_, halves.begin(),
                           [&](float density) { return density > 0 ? portable::exp(halfExtinction * density) : 1; });
    return halves;
}

template <class Value>
Value ShadowGrid::sample(const std::vector<Value>& values, glm::vec3 position) const {
    const glm::vec3 at =
        glm::clamp((position - origin_) * cellsPerMetre_, 0.0F, static_cast<float>(resolution_) - 1.001F);
    const glm::ivec3 coord(at);
    const glm::vec3 blend = at - glm::vec3(coord);
    const auto row = static_cast<std::size_t>(resolution_);
    const Value* low = &values[indexOf(coord)];
    const Value* high = low + row * row;
    const glm::vec2 rest = 1.0F - glm::vec2(blend.x, blend.z);
    const glm::vec4 weights(rest.x * rest.y, blend.x * rest.y, rest.x * blend.z, blend.x * blend.z);
    const Value below = low[0] * weights.x + low[1] * weights.y + low[row] * weights.z + low[row + 1] * weights.w;
    const Value above = high[0] * weights.x + high[1] * weights.y + high[row] * weights.z + high[row + 1] * weights.w;
    return below + (above - below) * blend.y;
}

glm::vec4 ShadowGrid::skyAt(glm::vec3 position) const {
    if (empty())
        return {0, 0.35F, 0, 1};
    const glm::vec4 sky = sample(sky_, position);
    return {glm::vec3(sky) / std::max(sky.w, 1e-4F), std::min(sky.w, 1.0F)};
}

float ShadowGrid::densityAt(glm::vec3 position) const {
    return empty() ? 0 : sample(density_, position);
}

} // namespace sward
