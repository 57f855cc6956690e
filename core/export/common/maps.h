#pragma once

#include "core/assets/image.h"
#include "core/grass/grass_field.h"
#include "core/model/world.h"

namespace sward {

class ExportJob;

/// Maps the texels of an image to the ground. Row 0 is at minimum z, and column 0 at minimum x.
struct MapFrame {
    Rectangle extent;
    glm::ivec2 size;
    bool onEdges = false; ///< The outer samples lie on the edges, as in a height map.

    /// Covers the job's ground with texels of about `texel` metres, limited by `maxSide` and the budget.
    static MapFrame fit(ExportJob& job, float texel, int maxSide);
    /// Covers a layer with whole paint texels, or a power of two of them if it is too wide.
    static MapFrame ofLayer(ExportJob& job, const MaskField& field);
    glm::vec2 pointAt(int column, int row) const;
};

/// Returns one texel if all are equal, to save an engine's memory.
Image shrinkIfConstant(Image map);

/// 0 and 65,535 are the minimum and maximum height of the ground's bounds.
Grid<std::uint16_t> bakeHeightMap(const Ground& ground, const MapFrame& frame);

/// A layer's paint under one texel of a map.
struct PaintSample {
    glm::vec2 point;
    std::uint32_t cover = 0; ///< As `MaskField::coverAt` gives it.
    const MaskTile* tile = nullptr;

    std::uint8_t at(PaintChannel channel) const { return tile ? tile->at(channel, texelAt(point)) : 0; }
    /// Multiplies the layer's height: the painted factor, and the effects of drought and shade.
    float heightFactor(const GrassLayer& layer, const Site& site) const;
};

/// Calls `visit` with each texel's column and row, in parallel.
void forEachPaintSample(const MaskField& field, const MapFrame& frame,
                        const std::function<void(int, int, const PaintSample&)>& visit);

/// The density, height, lean and tint maps of one grass layer.
struct LayerMaps {
    /// As a multiple of the layer's height.
    static constexpr float maxHeight = 4;

    Grid<std::uint8_t> density; ///< 255 is the layer's density.
    Grid<std::uint8_t> height;  ///< 255 is `maxHeight`.
    Image lean;                 ///< Red and green are 128 plus the lean along x and z.
    Image tint;                 ///< Alpha is the tint's strength.

    LayerMaps(const GrassField& field, const MapFrame& frame);
};

/// One loop of the tiling wind field, as a flipbook texture with frames in row-major order.
struct WindFlipbook {
    static constexpr int framesAcross = 8;

    Image image; ///< Red and green encode the x and z velocity, from -`range` to `range`.
    float range = 0;

    explicit WindFlipbook(ExportJob& job);
};

} // namespace sward
