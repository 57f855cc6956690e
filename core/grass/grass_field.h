#pragma once

#include "core/grass/area_set.h"
#include "core/grass/candidates.h"

namespace sward {

/// How a layer's areas lie over a patch. shaders/grass/scatter.comp mirrors the values.
enum class AreaCover : std::uint32_t { None, Some, All };

/// One paint tile's worth of a layer.
struct Patch {
    TileIndex tile;
    PaintMap::TilePointer sown;
    PaintMap::TilePointer erased;
    AreaCover areas = AreaCover::None;
};

struct Root {
    glm::vec2 point;
    std::uint32_t key; ///< All else about the plant is drawn from this.
    float cover;       ///< From 0 to 1.
};

struct GrassCensus {
    double area = 0; ///< Thinly painted ground counts for less.
    std::uint64_t count = 0;
};

/// Where a layer's grass stands: a pure function of the layer, which must outlive this.
class GrassField {
public:
    GrassField(const GrassLayer& layer, const Rectangle& ground);

    const AreaSet& areas() const { return areas_; }

    /// The rank below which candidates exist at full cover.
    std::uint32_t quota() const { return quota_; }

    /// Holds all the grass.
    Rectangle extent() const;

    /// Nothing if no grass can stand there.
    std::optional<Patch> patchAt(TileIndex tile) const;
    std::vector<Patch> patchesIn(const Rectangle& region) const;

    /// From 0 to `fullCover`.
    std::uint32_t coverAt(const Patch& patch, glm::vec2 point, std::size_t texel) const;

    std::vector<Root> rootsOf(const Patch& patch) const;
    GrassCensus census() const;

private:
    GrassCensus censusOf(const Patch& patch) const;

    const GrassLayer& layer_;
    Rectangle ground_;
    AreaSet areas_;
    std::uint32_t quota_;
};

} // namespace sward
