#include "core/grass/ground_cover.h"

#include "core/assets/surface_material.h"
#include "core/base/noise.h"
#include "core/base/parallel.h"
#include "core/grass/tuft.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <utility>

namespace sward {
namespace {

constexpr int maxCoverTexels = 1024;

auto appearanceOf(const GrassLayer& layer) {
    return std::tuple(layer.colour, layer.tipColour, layer.variation, layer.loadedImage, layer.technique,
                      opticalDepthOf(layer), layer.dead, layer.patches, layer.patchColour, layer.patchSize);
}

/// A layer's mean visible colour, which comes mostly from the upper half of its blades.
class Canopy {
public:
    explicit Canopy(const GrassLayer& layer)
        : layer_(layer), rootColour_(layer.colour.linear()), tipColour_(layer.tipColour.linear()),
          patchColour_(layer.patchColour.linear()),
          opticalDepth_(static_cast<float>(opticalDepthOf(layer)) / fullCover) {
        if (layer.loadedImage && layer.technique != GrassTechnique::Blades)
            rootColour_ = tipColour_ = glm::convertSRGBToLinear(glm::vec3(meanColourOf(*layer.loadedImage)) / 255.0F);
    }

    /// Blends the layer over a texel of linear colour and coverage.
    void composite(glm::vec4& below, const MaskTile& maskTile, glm::vec2 point, std::uint32_t cover) const {
        const std::size_t texel = texelAt(point);
        const float ripeness = planarNoise(point * 0.23F, layer_.seed + 1) * 1.4F - 0.7F;
        const glm::vec3 green =
            glm::mix(rootColour_, tipColour_,
                     (layer_.technique == GrassTechnique::Blades ? 0.33F : 0.45F) *
                         std::clamp(0.7F + 1.1F * static_cast<float>(layer_.variation) * ripeness, 0.0F, 1.0F));
        const glm::vec3 baseColour = glm::mix(green, 0.85F * patchColour_, patchAt(layer_, point));
        const float amount = maskTile.at(TintAmount, texel);
        const glm::vec3 tint =
            amount > 0 ? 0.8F * glm::pow(glm::vec3(maskTile.at(TintRed, texel), maskTile.at(TintGreen, texel),
                                                   maskTile.at(TintBlue, texel)) /
                                             amount,
                                         glm::vec3(2.2F))
                       : baseColour;
        const glm::vec3 colour = glm::mix(glm::mix(baseColour, tint, amount / 255), straw, deadShareAt(layer_, point));
        below = glm::mix(below, glm::vec4(glm::min(colour, 1.0F), 1),
                         1 - std::exp(-0.8F * opticalDepth_ * static_cast<float>(cover)));
    }

private:
    const GrassLayer& layer_;
    glm::vec3 rootColour_;
    glm::vec3 tipColour_;
    glm::vec3 patchColour_;
    float opticalDepth_;
};

void compositeRow(const GrassField& field, const Canopy& canopy, glm::vec2 first, float stride,
                  std::span<glm::vec4> row) {
    std::optional<TileIndex> tile;
    std::optional<MaskTile> maskTile;
    for (std::size_t column = 0; column < row.size(); ++column) {
        const glm::vec2 point(first.x + stride * static_cast<float>(column), first.y);
        if (const TileIndex here = TileIndex::at(point); std::exchange(tile, here) != here)
            maskTile = field.unbakedTile(here);
        if (const std::uint32_t cover = maskTile ? field.coverAt(*maskTile, point, texelAt(point)) : 0; cover > 0)
            canopy.composite(row[column], *maskTile, point, cover);
    }
}

glm::u8vec4 encodeSrgbTexel(glm::vec4 linear) {
    return glm::convertLinearToSRGB(linear) * 255.0F + 0.5F;
}

} // namespace

std::vector<Rectangle> GroundCover::changesFor(const std::vector<GrassField>& fields) const {
    if (fields.size() != fields_.size())
        return {map_.ground};
    std::vector<Rectangle> changes;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        if (appearanceOf(fields[index].layer()) != appearanceOf(fields_[index].layer()))
            appendAll(changes, {fields[index].extent(), fields_[index].extent()});
        appendAll(changes, fields[index].changesSince(fields_[index]));
    }
    return changes;
}

DirtyRect GroundCover::update(const std::vector<GrassField>& fields, const Rectangle& ground) {
    const GroundMap map(ground, maxCoverTexels);
    const DirtyRect dirty = map.texelsOf(map == map_ ? changesFor(fields) : std::vector{ground});
    if (std::exchange(map_, map).size != map.size)
        image_ = Image(map.size.x, map.size.y);
    fields_ = fields;

    std::vector<Canopy> canopies;
    canopies.reserve(fields.size());
    for (const GrassField& field : fields)
        canopies.emplace_back(field.layer());
    forEachRow(dirty, [&](int y) {
        std::vector<glm::vec4> row(static_cast<std::size_t>(dirty.end.x - dirty.begin.x), glm::vec4(0));
        for (std::size_t index = 0; index < fields.size(); ++index)
            compositeRow(fields[index], canopies[index], map.pointAt(dirty.begin.x, y), map.stride().x, row);
        std::ranges::transform(row, &image_.at(dirty.begin.x, y), encodeSrgbTexel);
    });
    return dirty;
}

glm::vec4 GroundCover::mean() const {
    constexpr int side = 32;
    glm::vec4 sum(0);
    for (int index = 0; index < side * side; ++index) {
        const glm::ivec2 at = (2 * glm::ivec2(index % side, index / side) + 1) * map_.size / (2 * side);
        const glm::u8vec4 texel = image_.at(at.x, at.y);
        sum += glm::vec4(linearOf(texel), static_cast<float>(texel.a) / 255) / float{side * side};
    }
    return sum;
}

glm::vec3 meanGroundAlbedo(glm::vec3 soil, glm::vec4 cover, const Season& season) {
    const glm::vec3 bare = glm::mix(soil, snowAlbedo, 0.8F * snowOn(1, static_cast<float>(season.snowCover())));
    // Blades trap some of the light between them.
    return bare * (1 - cover.a) + 0.6F * glm::vec3(cover);
}

glm::vec4 canopyFitOf(GrassTechnique technique) {
    switch (technique) {
    case GrassTechnique::Blades: return {0.643, 1.275, 0.36, 0.12};
    case GrassTechnique::Crossed: return {0.43, 0.9, 0.32, 1.25};
    default: return {0.4, 0.83, 0.32, 1.07};
    }
}

} // namespace sward
