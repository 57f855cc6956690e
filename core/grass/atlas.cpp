#include "core/grass/atlas.h"

#include "core/base/hash.h"
#include "core/base/mipmaps.h"
#include "core/grass/tuft.h"

#include <algorithm>

namespace sward {
namespace {

constexpr int frameSide = 256;
constexpr int bladesPerFrame = 22;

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

} // namespace sward
