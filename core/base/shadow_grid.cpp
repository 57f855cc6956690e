#include "core/base/shadow_grid.h"

#include "core/base/portable_math.h"

#include <algorithm>
#include <array>
#include <map>

namespace sward {
namespace {

void addScaled(std::vector<float>& sums, const std::vector<float>& values, float weight) {
    float* const sum = sums.data();
    const float* const value = values.data();
    const std::size_t count = weight == 0 ? 0 : sums.size();
#pragma omp simd
    for (std::size_t index = 0; index < count; ++index)
        sum[index] += weight * value[index];
}

} // namespace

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

void ShadowGrid::sweep(glm::ivec3 step, const std::vector<float>& halves, std::vector<float>& transmitted,
                       std::vector<float>& lights) const {
    const int resolution = resolution_;
    const auto borderedIndexOf = [&](glm::ivec3 coord) {
        return (coord.y * (resolution + 2) + coord.z) * (resolution + 2) + coord.x;
    };
    // Each cell is lit through its neighbour toward the light, so that neighbour is visited first.
    const auto sweepCoord = [&](int index, int axis) { return step[axis] > 0 ? resolution - 1 - index : index; };
    for (int y = 0; y < resolution; ++y) {
        for (int z = 0; z < resolution; ++z) {
            const glm::ivec3 first(0, sweepCoord(y, 1), sweepCoord(z, 2));
            const float* const half = &halves[indexOf(first)];
            float* const light = &lights[indexOf(first)];
            float* const leaving = transmitted.data() + borderedIndexOf(first + 1);
            if (step.y != 0 || step.z != 0) {
                const float* const entering = leaving + borderedIndexOf(step);
#pragma omp simd
                for (int x = 0; x < resolution; ++x) {
                    const float arriving = light[x] = entering[x] * half[x];
                    leaving[x] = arriving * half[x];
                }
                continue;
            }
            float entering = 1;
            for (int index = 0; index < resolution; ++index) {
                const int x = sweepCoord(index, 0);
                light[x] = entering * half[x];
                entering = light[x] * half[x];
            }
        }
    }
}

// Sweeps the grid from 17 directions (8 horizontal, 9 from above), attenuating light by the Beer-Lambert law.
void ShadowGrid::propagateLight(bool withBentNormals) {
    if (empty())
        return;
    const std::size_t cells = density_.size();
    visibility_.assign(cells, 0);
    std::array<std::vector<float>, 3> bentNormals;
    bentNormals.fill(std::vector<float>(withBentNormals ? cells : 0));
    const auto side = static_cast<std::size_t>(resolution_);
    // The light that leaves each cell, inside a border of open sky.
    std::vector<float> transmitted((side + 2) * (side + 2) * (side + 2), 1);
    std::vector<float> lights(cells);
    std::map<float, std::vector<float>> halvesByLength;
    for (int direction = 0; direction < 18; ++direction) {
        const glm::ivec3 step(direction % 3 - 1, direction / 9, direction / 3 % 3 - 1);
        if (step == glm::ivec3(0))
            continue;
        const float length = glm::length(glm::vec3(step) / cellsPerMetre_);
        std::vector<float>& halves = halvesByLength[length];
        if (halves.empty())
            halves = computeHalfTransmittances(length);
        sweep(step, halves, transmitted, lights);

        const glm::vec4 weight = glm::vec4(glm::normalize(glm::vec3(step)), 1) * (step.y > 0 ? 1 : horizonWeight_) /
                                 (9 + 8 * horizonWeight_);
        addScaled(visibility_, lights, weight.w);
        for (int axis = 0; std::vector<float> & component : bentNormals)
            addScaled(component, lights, weight[axis++]);
    }
    sky_.resize(bentNormals[0].size());
    for (std::size_t cell = 0; cell < sky_.size(); ++cell)
        sky_[cell] = {bentNormals[0][cell], bentNormals[1][cell], bentNormals[2][cell], visibility_[cell]};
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

float ShadowGrid::visibilityAt(glm::vec3 position) const {
    return empty() ? 1 : std::min(sample(visibility_, position), 1.0F);
}

[[gnu::flatten]] glm::vec4 ShadowGrid::skyAt(glm::vec3 position) const {
    if (empty())
        return {0, 0.35F, 0, 1};
    const glm::vec4 sky = sample(sky_, position);
    return {glm::vec3(sky) / std::max(sky.w, 1e-4F), std::min(sky.w, 1.0F)};
}

float ShadowGrid::densityAt(glm::vec3 position) const {
    return empty() ? 0 : sample(density_, position);
}

} // namespace sward
