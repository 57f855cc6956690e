#include "core/grass/atlas.h"

#include "core/grass/tuft.h"

#include <algorithm>

namespace sward {
namespace {

constexpr int frameSide = 256;
constexpr int bladesPerFrame = 22;
constexpr std::uint8_t alphaCutoff = 128;

/// In units of a frame, with y up.
struct Blade {
    float foot;
    float height;
    float sweep; ///< How far the tip stands to the side of the foot.
    float halfWidth;
    float shade;

    Blade(std::uint32_t key, float depth)
        : foot(0.5F + 0.42F * (draw32(key, 0) - 0.5F)),
          height(glm::mix(0.99F, 0.4F, std::pow(0.65F * draw32(key, 1) + 0.35F * depth, 1.3F))),
          sweep(std::clamp(foot + (foot - 0.5F) * 1.1F + 0.55F * (draw32(key, 2) - 0.5F), 0.04F, 0.96F) - foot),
          halfWidth(glm::mix(0.008F, 0.017F, draw32(key, 3))),
          shade(glm::mix(0.62F, 1.0F, 0.6F * draw32(key, 4) + 0.4F * depth)) {}
};

void paintBlade(Image& atlas, int frame, const Blade& blade) {
    for (int row = 0; row < frameSide; ++row) {
        const float along = (static_cast<float>(row) + 0.5F) / frameSide / blade.height;
        if (along >= 1)
            return;
        const float centre = (blade.foot + blade.sweep * along * (0.5F + 0.5F * along * along)) * frameSide;
        const float slope = blade.sweep * (0.5F + 1.5F * along * along) / blade.height;
        // Narrow at the foot too, or a tuft on bare ground would stand on a solid block.
        const float outline = std::min(0.25F + 2.5F * along, 1.0F) * (1 - std::pow(along, 2.6F));
        const float halfWidth = blade.halfWidth * frameSide * outline * std::hypot(1.0F, slope);
        for (int column = std::max(0, static_cast<int>(centre - halfWidth) - 1);
             column < frameSide && static_cast<float>(column) < centre + halfWidth + 1; ++column) {
            const float offset = static_cast<float>(column) + 0.5F - centre;
            const float cover = std::clamp(halfWidth - std::abs(offset) + 0.5F, 0.0F, std::min(1.0F, 2 * halfWidth));
            // One half of the blade faces away from the light.
            const float shade = blade.shade * glm::mix(0.9F, 1.0F, glm::smoothstep(-1.0F, 1.0F, offset));
            glm::u8vec4& texel = atlas.at(frame * frameSide + column, frameSide - 1 - row);
            texel = glm::round(glm::mix(glm::vec4(texel), glm::vec4(shade, shade, shade, 1) * 255.0F, cover));
        }
    }
}

Image halved(const Image& image) {
    Image half(image.width / 2, image.height / 2);
    for (int y = 0; y < half.height; ++y) {
        for (int x = 0; x < half.width; ++x) {
            glm::uvec4 sum(2);
            for (int corner = 0; corner < 4; ++corner)
                sum += glm::uvec4(image.at(2 * x + corner % 2, 2 * y + corner / 2));
            half.at(x, y) = sum / 4U;
        }
    }
    return half;
}

/// Scales alpha so that as large a share of the texels reach the cutoff as in `full` (Castaño, 2010). It goes row by
/// row: over the whole picture, the crowded feet would become solid and the tips would vanish.
Image withCoverage(Image image, const Image& full) {
    const int scale = full.height / image.height;
    for (int y = 0; y < image.height; ++y) {
        const std::span covered(&full.at(0, y * scale), static_cast<std::size_t>(full.width * scale));
        const auto opaque =
            std::ranges::count_if(covered, [](glm::u8vec4 texel) { return texel.a >= alphaCutoff; }) / scale / scale;
        const std::span row(&image.at(0, y), static_cast<std::size_t>(image.width));
        std::vector<int> alphas;
        for (const glm::u8vec4 texel : row)
            alphas.push_back(texel.a);
        const auto faintest = alphas.begin() + std::max<std::ptrdiff_t>(opaque - 1, 0);
        std::ranges::nth_element(alphas, faintest, std::greater());
        for (glm::u8vec4& texel : opaque > 0 ? row : row.first(0))
            texel.a = static_cast<std::uint8_t>(std::min(255, texel.a * alphaCutoff / std::max(*faintest, 1)));
    }
    return image;
}

} // namespace

Image paintGrassAtlas() {
    // Clear texels have the blades' mean grey, so that filtering leaves no dark fringe.
    Image atlas(frameSide * atlasFrames, frameSide, {200, 200, 200, 0});
    for (std::uint32_t frame = 0; frame < atlasFrames; ++frame)
        for (std::uint32_t blade = 0; blade < bladesPerFrame; ++blade)
            paintBlade(atlas, static_cast<int>(frame),
                       Blade(combine32(frame, blade), static_cast<float>(blade) / bladesPerFrame));
    return atlas;
}

std::vector<Image> coverageKeepingMipmaps(Image atlas) {
    std::vector<Image> levels{atlas};
    // Any smaller, and the frames would run into each other.
    while (atlas.height > 8) {
        atlas = halved(atlas);
        levels.push_back(withCoverage(atlas, levels[0]));
    }
    return levels;
}

} // namespace sward
