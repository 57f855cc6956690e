#pragma once

#include "core/mask/area_set.h"
#include "core/mask/exclusion_mask.h"
#include "core/mask/mask_inputs.h"

namespace sward {

inline constexpr std::uint32_t fullCover = 255;

/// How much of a tile the layer's hard areas cover.
enum class AreaCover : std::uint32_t { None, Some, All };

/// The data that decides a mask within one paint tile.
struct MaskTile {
    TileIndex index;
    std::array<PaintMap::TilePointer, ChannelCount> paint;
    AreaCover areas = AreaCover::None;
    bool isFullyOnGround = false; ///< Known to have ground everywhere.

    // Values that need square roots are computed per texel on the CPU, so that the GPU gets identical results.
    bool mayHaveSoftCover = false;
    bool mayBeBlocked = false;
    bool mayBeFlooded = false;
    ExclusionMask exclusion;
    PaintMap::TilePointer softCover; ///< Baked cover of the soft areas, and of the filters that add.
    PaintMap::TilePointer blocked;   ///< Baked cover removed by paths, water, blockers and the other filters.

    std::uint8_t at(PaintChannel channel, std::size_t texel) const {
        return paint[channel] ? (*paint[channel])[texel] : 0;
    }
};

/// Where plants cannot grow, besides on a level's blockers. A ground material has no such limits.
struct GrowthLimits {
    ExclusionMask exclusion;
    double waterDepth = 0;
};

/// Evaluates a mask. Its areas and the filters that add give a cover, less what is erased; paint adds to that; and the
/// other filters and the limits thin the result.
class MaskField {
public:
    MaskField(Mask mask, MaskInputs inputs, std::optional<GrowthLimits> limits = {});

    const Mask& mask() const { return mask_; }
    const MaskInputs& inputs() const { return inputs_; }
    const Ground& ground() const { return *inputs_.ground(); }
    const AreaSet& areas() const { return areas_; }
    /// Whether areas or filters may give cover in the region, so that the eraser has something to remove.
    bool mayCoverUnpainted(const Rectangle& region) const { return addsByFilter_ || areas_.touches(region); }

    /// There is no cover outside it.
    const Rectangle& extent() const { return extent_; }
    /// Returns rectangles that cover every difference from `earlier`.
    std::vector<Rectangle> changesSince(const MaskField& earlier) const;

    /// Both return nullopt if the tile can have no cover. An unbaked tile is faster for sampling a few points.
    std::optional<MaskTile> unbakedTile(TileIndex tile) const;
    std::optional<MaskTile> bakeTile(TileIndex tile) const;

    /// Cover before it is thinned, 0 to `fullCover`.
    std::uint32_t paintedCoverAt(const MaskTile& maskTile, glm::vec2 point, std::size_t texel) const;
    std::uint32_t coverAt(const MaskTile& maskTile, glm::vec2 point, std::size_t texel) const;

private:
    std::uint8_t softCoverAt(const MaskTile& maskTile, std::size_t texel) const;
    std::uint8_t blockedAt(const MaskTile& maskTile, std::size_t texel) const;
    std::uint8_t computeBlocked(const MaskTile& maskTile, glm::vec2 point, float excluded) const;

    Mask mask_;
    MaskInputs inputs_;
    std::optional<GrowthLimits> limits_;
    AreaSet areas_;
    bool addsByFilter_;
    Rectangle extent_;
};

/// Samples a mask at points that are mostly in the same tile as the one before.
class MaskSampler {
public:
    explicit MaskSampler(const MaskField& field) : field_(field) {}

    /// From 0 to 1.
    float at(glm::vec2 point) {
        if (const TileIndex here = TileIndex::at(point); std::exchange(index_, here) != here)
            tile_ = field_.unbakedTile(here);
        return tile_ ? static_cast<float>(field_.coverAt(*tile_, point, texelAt(point))) / fullCover : 0;
    }

private:
    const MaskField& field_;
    std::optional<TileIndex> index_;
    std::optional<MaskTile> tile_;
};

} // namespace sward
