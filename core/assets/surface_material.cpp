#include "core/assets/surface_material.h"

#include "core/base/colour.h"

#include <glm/gtc/color_space.hpp>

#include <array>

namespace sward {

Image computeNormalMap(const Grid<float>& heights) {
    Image normals(heights.width, heights.height);
    const auto at = [&](int x, int y) {
        return heights.at((x + heights.width) % heights.width, (y + heights.height) % heights.height);
    };
    for (int y = 0; y < heights.height; ++y) {
        for (int x = 0; x < heights.width; ++x) {
            const glm::vec3 normal(at(x - 1, y) - at(x + 1, y), at(x, y + 1) - at(x, y - 1), 2);
            normals.at(x, y) = {glm::normalize(normal) * 127.0F + 128.0F, 255};
        }
    }
    return normals;
}

// Both conversions use lookup tables, since pow() would dominate baking time.
glm::u8vec4 texelOf(glm::vec3 linear, float alpha) {
    static const auto encoded = [] {
        std::array<std::uint8_t, 4096> table{};
        for (std::size_t index = 0; index < table.size(); ++index)
            table[index] = static_cast<std::uint8_t>(
                std::lround(255 * glm::convertLinearToSRGB(glm::vec3(static_cast<float>(index) / 4095)).x));
        return table;
    }();
    const glm::uvec3 index(glm::clamp(linear, 0.0F, 1.0F) * 4095.0F + 0.5F);
    return {encoded[index.r], encoded[index.g], encoded[index.b], glm::clamp(alpha, 0.0F, 1.0F) * 255 + 0.5F};
}

glm::vec3 linearOf(glm::u8vec4 texel) {
    static const auto decoded = [] {
        std::array<float, 256> table{};
        for (std::size_t index = 0; index < table.size(); ++index)
            table[index] = Colour{static_cast<std::uint8_t>(index)}.linear().r;
        return table;
    }();
    return {decoded[texel.r], decoded[texel.g], decoded[texel.b]};
}

} // namespace sward
