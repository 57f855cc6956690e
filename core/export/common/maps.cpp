#include "core/export/common/maps.h"

#include "core/base/parallel.h"
#include "core/export/common/export_job.h"
#include "core/grass/tuft.h"
#include "core/grass/wind_field.h"

namespace sward {

MapFrame MapFrame::fit(ExportJob& job, float texel, int maxSide) {
    const Rectangle extent = job.ground->extent();
    const glm::ivec2 size = glm::clamp(glm::ivec2(glm::ceil(extent.size() / texel)), 2, maxSide);
    return {extent, glm::min(size, job.fitMapSide(std::max(size.x, size.y)))};
}

MapFrame MapFrame::ofLayer(ExportJob& job, const MaskField& field) {
    const Rectangle& extent = field.extent();
    const int wanted = std::min(static_cast<int>(std::max(extent.size().x, extent.size().y) / texelMetres) + 2, 2048);
    const auto maxSide = static_cast<float>(job.fitMapSide(wanted));
    for (float texel = texelMetres;; texel *= 2) {
        const Rectangle cells{glm::floor(extent.min / texel), glm::ceil(extent.max / texel)};
        if (std::max(cells.size().x, cells.size().y) <= maxSide)
            return {{cells.min * texel, cells.max * texel}, cells.size()};
    }
}

glm::vec2 MapFrame::pointAt(int column, int row) const {
    const glm::vec2 fraction =
        onEdges ? glm::vec2(column, row) / glm::vec2(size - 1) : (glm::vec2(column, row) + 0.5F) / glm::vec2(size);
    // The ground excludes its maximum edges.
    return glm::min(glm::mix(extent.min, extent.max, fraction), extent.max - 1e-5F * extent.size());
}

Image shrinkIfConstant(Image map) {
    if (std::ranges::count(map.values, map.values[0]) == std::ssize(map.values))
        return {1, 1, map.values[0]};
    return map;
}

Grid<std::uint16_t> bakeHeightMap(const Ground& ground, const MapFrame& frame) {
    Grid<std::uint16_t> heights(frame.size.x, frame.size.y);
    const float low = ground.bounds().min.y;
    const float heightRange = std::max(ground.bounds().max.y - low, 1e-6F);
    parallelFor(static_cast<std::size_t>(frame.size.y), [&](std::size_t index) {
        for (int column = 0, row = static_cast<int>(index); column < frame.size.x; ++column)
            heights.at(column, row) = static_cast<std::uint16_t>(std::lround(
                65535 * std::clamp((ground.heightAt(frame.pointAt(column, row)) - low) / heightRange, 0.0F, 1.0F)));
    });
    return heights;
}

void forEachPaintSample(const MaskField& field, const MapFrame& frame,
                        const std::function<void(int, int, const PaintSample&)>& visit) {
    parallelFor(static_cast<std::size_t>(frame.size.y), [&](std::size_t index) {
        std::optional<TileIndex> tileIndex;
        std::optional<MaskTile> tile;
        for (int column = 0, row = static_cast<int>(index); column < frame.size.x; ++column) {
            const glm::vec2 point = frame.pointAt(column, row);
            if (std::exchange(tileIndex, TileIndex::at(point)) != TileIndex::at(point))
                tile = field.unbakedTile(*tileIndex);
            visit(column, row,
                  tile ? PaintSample{point, field.coverAt(*tile, point, texelAt(point)), &*tile} : PaintSample{point});
        }
    });
}

float PaintSample::heightFactor(const GrassLayer& layer, const Site& site) const {
    return heightFactorOf(static_cast<std::int8_t>(at(Taller))) * growthFraction(layer, 0, site, std::nullopt);
}

LayerMaps::LayerMaps(const GrassField& field, const MapFrame& frame)
    : density(frame.size.x, frame.size.y), height(density), lean(frame.size.x, frame.size.y), tint(lean) {
    forEachPaintSample(field, frame, [&](int column, int row, const PaintSample& paint) {
        density.at(column, row) = static_cast<std::uint8_t>(paint.cover);
        const float factor = paint.heightFactor(field.layer(), field.siteAt(paint.point));
        height.at(column, row) = static_cast<std::uint8_t>(std::lround(255 * std::min(factor / maxHeight, 1.0F)));
        lean.at(column, row) = {paint.at(LeanX) ^ 128, paint.at(LeanZ) ^ 128, 0, 255};
        const glm::vec3 colour = glm::vec3(paint.at(TintRed), paint.at(TintGreen), paint.at(TintBlue)) /
                                 std::max<float>(paint.at(TintAmount), 1);
        tint.at(column, row) = {glm::min(colour, 1.0F) * 255.0F + 0.5F, paint.at(TintAmount)};
    });
}

WindFlipbook::WindFlipbook(ExportJob& job) {
    constexpr int frames = framesAcross * framesAcross;
    const int frameSide = std::max(job.fitMapSide(128 * framesAcross) / framesAcross, 32);
    const auto runLength = static_cast<std::size_t>(frameSide);
    image = Image(frameSide * framesAcross, frameSide * framesAcross);
    const Wind& wind = job.project.wind;
    const WindField field(wind);
    Grid<glm::vec2> velocities(image.width, image.height);
    parallelFor(velocities.values.size() / runLength, [&](std::size_t run) {
        for (std::size_t index = run * runLength; index < (run + 1) * runLength; ++index) {
            const glm::ivec2 texel(static_cast<int>(index) % image.width, static_cast<int>(index) / image.width);
            const int frame = texel.y / frameSide * framesAcross + texel.x / frameSide;
            velocities.values[index] = field.velocityAt((glm::vec2(texel % frameSide) + 0.5F) *
                                                            (windTileMetres / static_cast<float>(frameSide)),
                                                        wind.loop * frame / frames);
        }
    });
    for (const glm::vec2 velocity : velocities.values)
        range = std::max({range, std::abs(velocity.x), std::abs(velocity.y)});
    range = std::floor(range) + 1;
    std::ranges::transform(velocities.values, image.values.begin(), [&](glm::vec2 velocity) {
        return glm::u8vec4((velocity / range + 1.0F) * 127.5F + 0.5F, 0, 255);
    });
}

} // namespace sward
