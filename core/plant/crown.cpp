#include "core/plant/crown.h"

namespace sward {
namespace {

constexpr int crownSide = 14;
constexpr std::size_t crownCells = std::size_t{crownSide} * crownSide * crownSide;

std::size_t crownIndex(glm::ivec3 cell) {
    const int index = (cell.y * crownSide + cell.z) * crownSide + cell.x;
    return static_cast<std::size_t>(index);
}

} // namespace

Crown::Crown(const Bounds& bounds) {
    const float margin = bounds.radius() * 0.1F + 1e-9F;
    origin_ = bounds.min - margin;
    cellsPerMetre_ = float{crownSide - 1} / (bounds.max + margin - origin_);
}

void Crown::addFoliage(glm::vec3 position, float area) {
    foliage_.resize(crownCells);
    const glm::vec3 at = glm::clamp((position - origin_) * cellsPerMetre_ + 0.5F, 0.0F, crownSide - 0.5F);
    foliage_[crownIndex(at)] += area * cellsPerMetre_.x * cellsPerMetre_.y * cellsPerMetre_.z;
}

// Light is carried in from the sides and from above, cell by cell, by Beer's law.
void Crown::castShade() {
    if (foliage_.empty())
        return;
    sky_.assign(crownCells, glm::vec4(0));
    std::vector<float> passed(crownCells);
    constexpr int ways = 17;
    for (int way = 0; way <= ways; ++way) {
        const glm::ivec3 step(way % 3 - 1, way / 9, way / 3 % 3 - 1);
        if (step == glm::ivec3(0))
            continue;
        const glm::vec3 run = glm::vec3(step) / cellsPerMetre_;
        const glm::vec4 share = glm::vec4(glm::normalize(glm::vec3(step)), 1) / float{ways};
        // A cell is crossed in two halves. Leaves that face every way show half their area, and since they clump and
        // pass light on, they take about half of what that would.
        const float depth = -0.125F * glm::length(run);
        for (int index = 0; index < static_cast<int>(crownCells); ++index) {
            const glm::ivec3 counted(index % crownSide, index / (crownSide * crownSide), index / crownSide % crownSide);
            const glm::ivec3 cell = glm::mix(counted, crownSide - 1 - counted, glm::greaterThan(step, glm::ivec3(0)));
            const glm::ivec3 from = cell + step;
            const std::size_t own = crownIndex(cell);
            const float half = foliage_[own] > 0 ? std::exp(depth * foliage_[own]) : 1;
            const float light = (from == glm::clamp(from, 0, crownSide - 1) ? passed[crownIndex(from)] : 1) * half;
            sky_[own] += share * light;
            passed[own] = light * half;
        }
    }
}

glm::vec4 Crown::skyAt(glm::vec3 position) const {
    if (sky_.empty())
        return {0, 0.35F, 0, 1};
    const glm::vec3 at = glm::clamp((position - origin_) * cellsPerMetre_, 0.0F, crownSide - 1.001F);
    const glm::ivec3 cell(at);
    const glm::vec3 blend = at - glm::vec3(cell);
    const auto row = [&](int y, int z) {
        const glm::vec4* first = &sky_[crownIndex(cell + glm::ivec3(0, y, z))];
        return glm::mix(first[0], first[1], blend.x);
    };
    const glm::vec4 sky =
        glm::mix(glm::mix(row(0, 0), row(0, 1), blend.z), glm::mix(row(1, 0), row(1, 1), blend.z), blend.y);
    // A leaf on the outside sees half of the sky, which is all that its face can.
    return {glm::vec3(sky) / std::max(sky.w, 1e-4F), glm::smoothstep(0.0F, 0.62F, sky.w)};
}

} // namespace sward
