#include "core/grass/grass_field.h"

#include "core/base/parallel.h"

namespace sward {
namespace {

template <class Visit>
void forEachCell(TileIndex tile, std::uint32_t seed, Visit visit) {
    for (int z = 0; z < tileCells; ++z)
        for (int x = 0; x < tileCells; ++x)
            visit(Cell({tile.x * tileCells + x, tile.z * tileCells + z}, seed));
}

} // namespace

GrassField::GrassField(const GrassLayer& layer, const Rectangle& ground)
    : layer_(layer), ground_(ground), areas_(layer.areas),
      quota_(static_cast<std::uint32_t>(std::lround(layer.density * cellMetres * cellMetres * ranksPerCandidate))) {}

Rectangle GrassField::extent() const {
    return layer_.sown.changedSince({}).joined(areas_.bounds()).clipped(ground_);
}

std::optional<Patch> GrassField::patchAt(TileIndex tile) const {
    const Rectangle region = tile.extent();
    Patch patch{tile, layer_.sown.find(tile)};
    if (areas_.touches(region)) {
        patch.erased = layer_.erased.find(tile);
        patch.areas = areas_.encloses(region) ? AreaCover::All : AreaCover::Some;
    }
    return region.overlaps(ground_) && (patch.sown || patch.areas != AreaCover::None) ? std::optional(patch)
                                                                                      : std::nullopt;
}

std::vector<Patch> GrassField::patchesIn(const Rectangle& region) const {
    std::vector<Patch> patches;
    forEachTile(region.clipped(extent()), [&](TileIndex tile) {
        if (std::optional<Patch> patch = patchAt(tile))
            patches.push_back(std::move(*patch));
    });
    return patches;
}

std::uint32_t GrassField::coverAt(const Patch& patch, glm::vec2 point, std::size_t texel) const {
    if (!ground_.contains(point))
        return 0;
    const std::uint32_t sown = patch.sown ? (*patch.sown)[texel] : 0;
    const bool inArea = patch.areas == AreaCover::All || (patch.areas == AreaCover::Some && areas_.contains(point));
    return inArea ? std::max(sown, fullCover - (patch.erased ? (*patch.erased)[texel] : 0U)) : sown;
}

std::vector<Root> GrassField::rootsOf(const Patch& patch) const {
    std::vector<Root> roots;
    forEachCell(patch.tile, layer_.seed, [&](const Cell& cell) {
        for (std::uint32_t candidate = 0; candidate < cell.candidatesBelow(quota_); ++candidate) {
            const glm::uvec2 place = cell.placeOf(candidate);
            const std::uint32_t cover = coverAt(patch, cell.pointOf(place), cell.texelOf(place));
            if (cell.rankOf(candidate) * fullCover < quota_ * cover)
                roots.push_back({cell.pointOf(place), cell.keyOf(candidate), static_cast<float>(cover) / fullCover});
        }
    });
    return roots;
}

GrassCensus GrassField::censusOf(const Patch& patch) const {
    const Rectangle region = patch.tile.extent();
    if (patch.areas == AreaCover::All && !patch.erased && ground_.contains(region.min) &&
        ground_.contains(region.max)) {
        GrassCensus full{tileMetres * tileMetres};
        forEachCell(patch.tile, layer_.seed, [&](const Cell& cell) { full.count += cell.candidatesBelow(quota_); });
        return full;
    }
    // The candidates are stratified, so they measure a painted map exactly and the edge of an area closely.
    constexpr std::uint32_t samples = 1024;
    std::uint64_t cover = 0;
    forEachCell(patch.tile, 0, [&](const Cell& cell) {
        for (std::uint32_t sample = 0; sample < samples; ++sample) {
            const glm::uvec2 place = cell.placeOf(sample);
            cover += coverAt(patch, cell.pointOf(place), cell.texelOf(place));
        }
    });
    return {static_cast<double>(cover) / (fullCover * samples) * cellMetres * cellMetres, rootsOf(patch).size()};
}

GrassCensus GrassField::census() const {
    const Rectangle all = extent();
    const TileIndex first = TileIndex::at(all.min);
    const TileIndex last = TileIndex::at(all.max);
    std::vector<GrassCensus> rows(all.empty() ? 0 : static_cast<std::size_t>(last.z - first.z + 1));
    const auto add = [](GrassCensus& sum, const GrassCensus& part) {
        sum = {sum.area + part.area, sum.count + part.count};
    };
    parallelFor(rows.size(), [&](std::size_t row) {
        for (int x = first.x; x <= last.x; ++x)
            if (const std::optional<Patch> patch = patchAt({x, first.z + static_cast<int>(row)}))
                add(rows[row], censusOf(*patch));
    });
    GrassCensus total;
    for (const GrassCensus& row : rows)
        add(total, row);
    return total;
}

} // namespace sward
