#include "core/terrain/height_field.h"

#include "core/base/noise.h"
#include "core/base/parallel.h"

#include <algorithm>

namespace sward {
namespace {

constexpr int mostMeshSquares = 512;

template <class T>
float sampleBetween(const Grid<T>& grid, glm::vec2 at) {
    const glm::ivec2 last(grid.width - 1, grid.height - 1);
    at = glm::clamp(at, glm::vec2(0), glm::vec2(last));
    const glm::ivec2 low(at);
    const glm::ivec2 high = glm::min(low + 1, last);
    const glm::vec2 blend = at - glm::vec2(low);
    const auto row = [&](int z) { return glm::mix<float>(grid.at(low.x, z), grid.at(high.x, z), blend.x); };
    return glm::mix(row(low.y), row(high.y), blend.y);
}

float hillsAt(const Terrain& terrain, glm::vec2 point) {
    const auto shape = [&](glm::vec2 at) {
        // The octaves are turned against each other to hide the noise's square lattice.
        return planarNoise(at + 0.5F, terrain.seed) +
               0.3F * planarNoise(glm::mat2(1.7F, 1.3F, -1.3F, 1.7F) * at, terrain.seed + 1);
    };
    return static_cast<float>(terrain.hills) * (shape(point / static_cast<float>(terrain.hillSize)) - shape({0, 0}));
}

glm::ivec2 samplesFor(const Terrain& terrain) {
    constexpr double samplesPerHill = 24;
    glm::ivec2 samples(2);
    if (terrain.hills > 0)
        samples =
            glm::ivec2(glm::min(glm::ceil(terrain.size / terrain.hillSize * samplesPerHill), double{mostMeshSquares})) +
            1;
    return terrain.samples ? glm::max(samples, glm::ivec2(terrain.samples->width, terrain.samples->height)) : samples;
}

} // namespace

HeightField::HeightField(const Terrain& terrain) : extent_{terrain.size / -2.0, terrain.size / 2.0} {
    const glm::ivec2 samples = samplesFor(terrain);
    heights_ = Grid<float>(samples.x, samples.y);
    spacing_ = glm::vec2(terrain.size) / glm::vec2(samples - 1);
    parallelFor(static_cast<std::size_t>(samples.y), [&](std::size_t row) {
        for (glm::ivec2 at(0, row); at.x < samples.x; ++at.x) {
            float height = terrain.hills > 0 ? hillsAt(terrain, extent_.min + glm::vec2(at) * spacing_) : 0;
            if (const auto& map = terrain.samples)
                height += sampleBetween(*map, glm::vec2(at * glm::ivec2(map->width - 1, map->height - 1)) /
                                                  glm::vec2(samples - 1)) /
                          65535 * static_cast<float>(terrain.height);
            heights_.at(at.x, at.y) = height;
        }
    });
    const auto [lowest, highest] = std::ranges::minmax(heights_.values);
    lowest_ = lowest;
    highest_ = highest;
}

Bounds HeightField::boundsOf(const Rectangle& region) const {
    const auto clamped = [&](glm::vec2 at) {
        return glm::ivec2(glm::clamp(at, {0, 0}, glm::vec2(heights_.width, heights_.height) - 1.0F));
    };
    const glm::ivec2 first = clamped(glm::floor((region.min - extent_.min) / spacing_));
    const glm::ivec2 last = clamped(glm::ceil((region.max - extent_.min) / spacing_));
    Bounds box{{region.min.x, highest_, region.min.y}, {region.max.x, lowest_, region.max.y}};
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            box.min.y = std::min(box.min.y, heights_.at(x, z));
            box.max.y = std::max(box.max.y, heights_.at(x, z));
        }
    }
    return box;
}

glm::ivec2 HeightField::meshSquares() const {
    return glm::min(glm::ivec2(heights_.width, heights_.height) - 1, mostMeshSquares);
}

float HeightField::heightAt(glm::vec2 point) const {
    return sampleBetween(heights_, (point - extent_.min) / spacing_);
}

glm::vec3 HeightField::normalAt(glm::vec2 point) const {
    const glm::vec2 low = glm::max(point - spacing_, extent_.min);
    const glm::vec2 high = glm::min(point + spacing_, extent_.max);
    const glm::vec2 rise(heightAt({high.x, point.y}) - heightAt({low.x, point.y}),
                         heightAt({point.x, high.y}) - heightAt({point.x, low.y}));
    const glm::vec2 slope = rise / glm::max(high - low, 1e-6F);
    return glm::normalize(glm::vec3(-slope.x, 1, -slope.y));
}

std::optional<glm::vec3> HeightField::cast(const Ray& ray) const {
    const auto along = [&](float distance) { return ray.origin + ray.direction * distance; };
    const auto above = [&](float distance) { return along(distance).y > heightAt(onGround(along(distance))); };

    float near = 0;
    float far = glm::distance(ray.origin, bounds().centre()) + 4 * bounds().radius();
    if (ray.direction.y < 0) {
        constexpr float margin = 0.01F;
        near = std::max(0.0F, (highest_ + margin - ray.origin.y) / ray.direction.y);
        far = std::min(far, (lowest_ - margin - ray.origin.y) / ray.direction.y);
    }
    const auto strides =
        static_cast<int>(std::clamp(2 * (far - near) / std::min(spacing_.x, spacing_.y), 1.0F, 4096.0F));
    const float stride = (far - near) / static_cast<float>(strides);
    for (int index = 0; index < strides && stride > 0; ++index) {
        float before = near + stride * static_cast<float>(index);
        float after = before + stride;
        if (!above(before) || above(after))
            continue;
        for (int halving = 0; halving < 24; ++halving) {
            const float middle = (before + after) / 2;
            (above(middle) ? before : after) = middle;
        }
        return pointAt(onGround(along(after)));
    }
    return std::nullopt;
}

std::vector<std::uint32_t> gridIndices(glm::ivec2 squares) {
    const glm::uvec2 count(squares);
    std::vector<std::uint32_t> indices;
    for (std::uint32_t z = 0; z < count.y; ++z) {
        for (std::uint32_t x = 0; x < count.x; ++x) {
            const std::uint32_t corner = z * (count.x + 1) + x;
            const std::uint32_t ahead = corner + count.x + 1;
            indices.insert(indices.end(), {corner, ahead, corner + 1, corner + 1, ahead, ahead + 1});
        }
    }
    return indices;
}

} // namespace sward
