#include "core/grass/atlas.h"

#include "core/base/hash.h"

#include "core/grass/tuft.h"

#include <algorithm>

namespace sward {
namespace {

constexpr int frameSide = 256;
constexpr int largestAtlasSide = 4096;
constexpr int bladesPerFrame = 22;
constexpr std::uint8_t alphaCutoff = 128;

/// In units of a frame, with y up.
struct Blade {
    float foot;
    float height;
    float sweep; ///< How far the tip stands to the side of the foot.
    float halfWidth;
    float shade;

    Blade(std::uint32_t key, float depth, const AtlasRecipe& recipe)
        : foot(0.5F + 0.42F * (draw32(key, 0) - 0.5F)),
          height(glm::mix(0.99F, 0.4F, std::pow(0.65F * draw32(key, 1) + 0.35F * depth, 1.3F))),
          sweep(std::clamp(foot + (foot - 0.5F) * (0.6F + recipe.curl) + 1.1F * recipe.curl * (draw32(key, 2) - 0.5F),
                           0.04F, 0.96F) -
                foot),
          halfWidth(recipe.bladeWidth * glm::mix(0.33F, 0.7F, draw32(key, 3))),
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

Image bakeTufts(const AtlasRecipe& recipe) {
    // Clear texels have the blades' mean grey, so that filtering leaves no dark fringe.
    Image atlas(frameSide * recipe.frames, frameSide, {200, 200, 200, 0});
    for (int frame = 0; frame < recipe.frames; ++frame)
        for (std::uint32_t blade = 0; blade < bladesPerFrame; ++blade)
            paintBlade(atlas, frame,
                       Blade(combine32(static_cast<std::uint32_t>(frame), blade),
                             static_cast<float>(blade) / bladesPerFrame, recipe));
    return atlas;
}

/// Whole pixels in three shades. Blades fan out from the middle, each with a dark left side that parts it from the
/// next.
Image bakeSprites(const AtlasRecipe& recipe) {
    const glm::ivec2 size = recipe.frameSize;
    const int thickness =
        std::max(static_cast<int>(std::lround(recipe.bladeWidth * static_cast<float>(size.x))), 1) + 1;
    const int blades = std::max(size.x / (thickness + 1), 2);
    Image strip(size.x * recipe.frames, size.y);
    for (int index = 0; index < recipe.frames * blades; ++index) {
        const auto key = mix32(static_cast<std::uint32_t>(index) + 1);
        const float place = (static_cast<float>(index % blades) + 0.5F) / static_cast<float>(blades) - 0.5F;
        const int rows = std::max(
            static_cast<int>(static_cast<float>(size.y) * (1.04F - 0.35F * draw32(key, 0) - 0.6F * std::abs(place))),
            1);
        const float sweep = place * (0.2F + 0.6F * recipe.curl) + 0.35F * recipe.curl * (draw32(key, 1) - 0.5F);
        for (int row = 0; row < std::min(rows, size.y); ++row) {
            const float along = static_cast<float>(row) / static_cast<float>(rows);
            const auto left = static_cast<int>(std::floor((0.5F + 0.6F * place + sweep * along * along) *
                                                          static_cast<float>(size.x))) -
                              thickness / 2;
            const int across = along < 0.72F ? thickness : thickness - 1;
            for (int step = 0; step < across; ++step) {
                const int shade = step == 0 && across == thickness ? 165 : index % 2 == 0 ? 255 : 225;
                strip.at(index / blades * size.x + std::clamp(left + step, 0, size.x - 1),
                         size.y - 1 - row) = {shade, shade, shade, 255};
            }
        }
    }
    return strip;
}

Image halved(const Image& image) {
    Image half(std::max(image.width / 2, 1), std::max(image.height / 2, 1));
    for (int y = 0; y < half.height; ++y) {
        for (int x = 0; x < half.width; ++x) {
            glm::uvec4 sum(2);
            for (int corner = 0; corner < 4; ++corner)
                sum += glm::uvec4(image.at(std::min(2 * x + corner % 2, image.width - 1),
                                           std::min(2 * y + corner / 2, image.height - 1)));
            half.at(x, y) = sum / 4U;
        }
    }
    return half;
}

/// What paint programs leave under clear texels, mostly black or white, would be filtered into a fringe.
Image withoutFringe(Image picture) {
    const glm::u8vec4 clear(meanColourOf(picture), 0);
    std::ranges::replace_if(
        picture.values, [](glm::u8vec4 texel) { return texel.a < 16; }, clear);
    while (std::max(picture.width, picture.height) > largestAtlasSide)
        picture = halved(picture);
    return picture;
}

/// Scales alpha so that as large a share of the texels reach the cutoff as in `full` (Castaño, 2010). It goes row by
/// row: over the whole picture, the crowded feet would become solid and the tips would vanish.
Image withCoverage(Image image, const Image& full) {
    const int scale = full.height / image.height;
    for (int y = 0; y < image.height; ++y) {
        const std::span covered(&full.at(0, y * full.height / image.height), full.index(0, scale));
        const auto opaque = std::ranges::count_if(covered, [](glm::u8vec4 texel) { return texel.a >= alphaCutoff; }) *
                            image.width / std::ssize(covered);
        const std::span row(&image.at(0, y), static_cast<std::size_t>(image.width));
        std::vector<int> alphas;
        for (const glm::u8vec4 texel : row)
            alphas.push_back(texel.a);
        const auto faintest = alphas.begin() + std::max<std::ptrdiff_t>(opaque - 1, 0);
        std::ranges::nth_element(alphas, faintest, std::greater());
        // Of those that tie with the faintest, only as many pass as there is room for, spread along the row.
        const auto tied = std::ranges::count(alphas, *faintest);
        const auto room = opaque - std::ranges::count_if(alphas, [&](int alpha) { return alpha > *faintest; });
        for (std::ptrdiff_t seen = 0; glm::u8vec4 & texel : opaque > 0 ? row : row.first(0)) {
            const bool passedOver = texel.a == *faintest && seen++ * room % tied >= room;
            texel.a = static_cast<std::uint8_t>(
                passedOver ? alphaCutoff - 1 : std::min(255, texel.a * alphaCutoff / std::max(*faintest, 1)));
        }
    }
    return image;
}

} // namespace

AtlasRecipe::AtlasRecipe(const GrassLayer& layer, double pixelsPerMetre)
    : picture(layer.picture), pixelArt(layer.technique == Technique::Sprites) {
    if (picture) {
        frames = layer.frames;
        frameSize = {std::max(picture->width / frames, 1), picture->height};
        return;
    }
    bladeWidth = static_cast<float>(std::min(layer.bladeWidth / layer.width, 0.25));
    curl = static_cast<float>(layer.curl);
    if (pixelArt)
        frameSize =
            glm::clamp(glm::round(glm::dvec2(layer.width, layer.height) * pixelsPerMetre), 2.0, double{frameSide});
}

Image AtlasRecipe::make() const {
    if (picture)
        return withoutFringe(*picture);
    return pixelArt ? bakeSprites(*this) : bakeTufts(*this);
}

std::vector<Image> coverageKeepingMipmaps(Image atlas) {
    std::vector<Image> levels{atlas};
    // Any smaller, and the frames would run into each other.
    while (std::min(atlas.width, atlas.height) > 8) {
        atlas = halved(atlas);
        levels.push_back(withCoverage(atlas, levels[0]));
    }
    return levels;
}

} // namespace sward
