#include "core/grass/ground_cover.h"

#include "core/base/noise.h"
#include "core/base/parallel.h"
#include "core/grass/candidates.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace sward {
namespace {

constexpr int mostCoverTexels = 1024;

auto coloursOf(const GrassLayer& layer) {
    return std::tuple(layer.colour, layer.tipColour, layer.variation, layer.picture, layer.technique,
                      thicknessOf(layer));
}

/// The mean colour of what the eye sees of a layer, which is mostly the upper half of its blades.
class Canopy {
public:
    explicit Canopy(const GrassLayer& layer)
        : layer_(layer), low_(layer.colour.linear()), high_(layer.tipColour.linear()),
          thickness_(static_cast<float>(thicknessOf(layer)) / fullCover) {
        if (layer.picture && layer.technique != Technique::Blades)
            low_ = high_ = glm::convertSRGBToLinear(glm::vec3(meanColourOf(*layer.picture)) / 255.0F);
    }

    /// Lays it over a texel of linear colour and cover.
    void cover(glm::vec4& below, const Patch& patch, glm::vec2 point, std::uint32_t cover) const {
        const std::size_t texel = texelAt(point);
        const float ripeness = planarNoise(point * 0.23F, layer_.seed + 1) * 1.4F - 0.7F;
        const glm::vec3 own =
            glm::mix(low_, high_,
                     (layer_.technique == Technique::Blades ? 0.33F : 0.45F) *
                         std::clamp(0.7F + 1.1F * static_cast<float>(layer_.variation) * ripeness, 0.0F, 1.0F));
        const float amount = patch.at(TintAmount, texel);
        const glm::vec3 tint = amount > 0
                                   ? 0.8F * glm::pow(glm::vec3(patch.at(TintRed, texel), patch.at(TintGreen, texel),
                                                               patch.at(TintBlue, texel)) /
                                                         amount,
                                                     glm::vec3(2.2F))
                                   : own;
        below = glm::mix(below, glm::vec4(glm::min(glm::mix(own, tint, amount / 255), 1.0F), 1),
                         1 - std::exp(-0.8F * thickness_ * static_cast<float>(cover)));
    }

private:
    const GrassLayer& layer_;
    glm::vec3 low_;
    glm::vec3 high_;
    float thickness_;
};

void coverRow(const GrassField& field, const Canopy& canopy, glm::vec2 first, float stride, std::span<glm::vec4> row) {
    std::optional<TileIndex> tile;
    std::optional<Patch> patch;
    for (std::size_t column = 0; column < row.size(); ++column) {
        const glm::vec2 point(first.x + stride * static_cast<float>(column), first.y);
        if (const TileIndex here = TileIndex::at(point); here != tile) {
            tile = here;
            patch = field.sketchAt(here);
        }
        if (const std::uint32_t cover = patch ? field.coverAt(*patch, point, texelAt(point)) : 0; cover > 0)
            canopy.cover(row[column], *patch, point, cover);
    }
}

glm::u8vec4 encoded(glm::vec4 linear) {
    return glm::convertLinearToSRGB(linear) * 255.0F + 0.5F;
}

} // namespace

Rectangle GroundCover::changedRegion(const std::vector<GrassField>& fields, const Rectangle& ground) const {
    if (image_.values.empty() || ground != ground_ || fields.size() != fields_.size())
        return ground;
    Rectangle changed;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        if (coloursOf(fields[index].layer()) != coloursOf(fields_[index].layer()))
            changed = changed.joined(fields[index].extent()).joined(fields_[index].extent());
        for (const Rectangle& change : fields[index].changesSince(fields_[index]))
            changed = changed.joined(change);
    }
    return changed.clipped(ground);
}

GroundCover::Change GroundCover::update(const std::vector<GrassField>& fields, const Rectangle& ground) {
    const Rectangle region = changedRegion(fields, ground);
    ground_ = ground;
    fields_ = fields;
    if (region.empty())
        return {};

    const glm::ivec2 texels = glm::clamp(glm::ivec2(glm::ceil(ground.size() / texelMetres)), 1, mostCoverTexels);
    if (texels != glm::ivec2(image_.width, image_.height))
        image_ = Image(texels.x, texels.y);
    const glm::vec2 stride = ground.size() / glm::vec2(texels);
    const Change change{glm::ivec2((region.min - ground.min) / stride),
                        glm::min(glm::ivec2(glm::ceil((region.max - ground.min) / stride)), texels)};
    if (change.empty())
        return {};

    std::vector<Canopy> canopies;
    canopies.reserve(fields.size());
    for (const GrassField& field : fields)
        canopies.emplace_back(field.layer());
    parallelFor(static_cast<std::size_t>(change.end.y - change.begin.y), [&](std::size_t offset) {
        const glm::ivec2 first(change.begin.x, change.begin.y + static_cast<int>(offset));
        std::vector<glm::vec4> row(static_cast<std::size_t>(change.end.x - first.x), glm::vec4(0));
        for (std::size_t index = 0; index < fields.size(); ++index)
            coverRow(fields[index], canopies[index], ground.min + (glm::vec2(first) + 0.5F) * stride, stride.x, row);
        std::ranges::transform(row, &image_.at(first.x, first.y), encoded);
    });
    return change;
}

Image GroundCover::over(Colour soil) const {
    constexpr float shadeOfGrass = 0.6F;
    Image picture = image_;
    for (glm::u8vec4& texel : picture.values) {
        const glm::vec4 grass = glm::convertSRGBToLinear(glm::vec4(texel) / 255.0F);
        texel = encoded({soil.linear() * (1 - grass.a) + glm::vec3(grass) * shadeOfGrass, 1});
    }
    return picture;
}

} // namespace sward
