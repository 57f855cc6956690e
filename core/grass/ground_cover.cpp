#include "core/grass/ground_cover.h"

#include "core/base/parallel.h"
#include "core/grass/grass_field.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace sward {
namespace {

constexpr int mostCoverTexels = 1024;

GrassLayer withoutPaint(GrassLayer layer) {
    layer.sown = layer.erased = {};
    return layer;
}

/// Lays one layer over a row of texels, which hold linear colour and cover.
void coverRow(const GrassLayer& layer, const GrassField& field, glm::vec2 first, float stride,
              std::span<glm::vec4> row) {
    const glm::vec4 tint(glm::mix(layer.colour.linear(), layer.tipColour.linear(), 0.25F) * 0.6F, 1);
    const auto thickness =
        static_cast<float>(layer.density * layer.width * std::min(layer.height, layer.width)) / fullCover;
    std::optional<TileIndex> tile;
    std::optional<Patch> patch;
    for (std::size_t column = 0; column < row.size(); ++column) {
        const glm::vec2 point(first.x + stride * static_cast<float>(column), first.y);
        if (const TileIndex here = TileIndex::at(point); here != tile) {
            tile = here;
            patch = field.patchAt(here);
        }
        if (!patch)
            continue;
        const glm::uvec2 texel = glm::uvec2(glm::ivec2(glm::floor(point / texelMetres))) % unsigned{tileTexels};
        const auto cover = static_cast<float>(field.coverAt(*patch, point, texel.y * tileTexels + texel.x));
        row[column] = glm::mix(row[column], tint, 1 - std::exp(-0.6F * thickness * cover));
    }
}

} // namespace

Rectangle GroundCover::changedRegion(const Project& project, const Rectangle& ground) const {
    if (image_.values.empty() || project.terrain.size != terrain_.size || project.terrain.colour != terrain_.colour ||
        project.grass.size() != layers_.size())
        return ground;
    Rectangle changed;
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        const GrassLayer& layer = project.grass[index];
        if (withoutPaint(layer) != withoutPaint(layers_[index]))
            return ground;
        changed = changed.joined(layer.sown.changedSince(layers_[index].sown))
                      .joined(layer.erased.changedSince(layers_[index].erased));
    }
    return changed.clipped(ground);
}

GroundCover::Change GroundCover::update(const Project& project) {
    const glm::vec2 size(project.terrain.size);
    const Rectangle ground{size / -2.0F, size / 2.0F};
    const Rectangle region = changedRegion(project, ground);
    terrain_ = project.terrain;
    layers_ = project.grass;
    if (region.empty())
        return {};

    const glm::ivec2 texels = glm::clamp(glm::ivec2(glm::ceil(size / texelMetres)), 1, mostCoverTexels);
    if (texels != glm::ivec2(image_.width, image_.height))
        image_ = Image(texels.x, texels.y);
    const glm::vec2 stride = size / glm::vec2(texels);
    const Change change{glm::ivec2((region.min - ground.min) / stride),
                        glm::min(glm::ivec2(glm::ceil((region.max - ground.min) / stride)), texels)};

    std::vector<GrassField> fields;
    for (const GrassLayer& layer : layers_)
        fields.emplace_back(layer, ground);
    parallelFor(static_cast<std::size_t>(change.end.y - change.begin.y), [&](std::size_t offset) {
        const glm::ivec2 first(change.begin.x, change.begin.y + static_cast<int>(offset));
        std::vector<glm::vec4> row(static_cast<std::size_t>(change.end.x - first.x), {terrain_.colour.linear(), 0});
        for (std::size_t index = 0; index < fields.size(); ++index)
            coverRow(layers_[index], fields[index], ground.min + (glm::vec2(first) + 0.5F) * stride, stride.x, row);
        std::ranges::transform(row, &image_.at(first.x, first.y), [](glm::vec4 linear) {
            return glm::u8vec4(glm::convertLinearToSRGB(linear) * 255.0F + 0.5F);
        });
    });
    return change;
}

} // namespace sward
