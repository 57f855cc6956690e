#include "core/grass/grass_field.h"

#include "core/base/parallel.h"
#include "core/grass/candidates.h"
#include "core/terrain/mesh_ground.h"

#include <algorithm>
#include <bit>

// Roots are the candidates of candidates.h that pass a cover test. The test uses integers, so that
// shaders/grass/scatter.comp finds exactly the same roots.

namespace sward {
namespace {

template <class Visit>
void forEachCell(TileIndex tile, std::uint32_t seed, Visit visit) {
    for (int z = 0; z < tileCells; ++z)
        for (int x = 0; x < tileCells; ++x)
            visit(CandidateCell({tile.x * tileCells + x, tile.z * tileCells + z}, seed));
}

} // namespace

GrassField::GrassField(GrassLayer layer, MaskInputs inputs, ExclusionMask exclusion)
    : MaskField(Mask::of(layer), std::move(inputs), GrowthLimits{std::move(exclusion)}), layer_(std::move(layer)) {}

std::uint32_t GrassField::rankLimit() const {
    return static_cast<std::uint32_t>(std::lround(layer_.density * cellMetres * cellMetres * ranksPerCandidate));
}

GrassField GrassField::withDensity(double density) const {
    GrassField field = *this;
    field.layer_.density = density;
    return field;
}

GrassField GrassField::averagedAt(double time) const {
    const double fraction =
        std::round(8 * (layer_.growthAt(time, 0.17F) + layer_.growthAt(time, 0.5F) + layer_.growthAt(time, 0.83F))) /
        24;
    GrassField field = *this;
    field.layer_.height *= fraction * fraction;
    for (Colour* colour : {&field.layer_.colour, &field.layer_.tipColour})
        *colour = layer_.youngColour.mixedWith(*colour, fraction);
    return field;
}

bool GrassField::rootsAtVertices() const {
    return layer_.roots == RootPlacement::Vertices && ground().terrain().meshAsset;
}

std::vector<Rectangle> GrassField::changesSince(const GrassField& earlier) const {
    const auto placementOf = [](const GrassLayer& layer) { return std::tie(layer.density, layer.seed, layer.roots); };
    if (placementOf(layer_) != placementOf(earlier.layer_))
        return {extent(), earlier.extent()};
    return MaskField::changesSince(earlier);
}

/// Calls `visit(point, key, cover, texel, vertex)`. `vertex` is null unless roots are placed at mesh vertices.
template <class Visit>
void GrassField::forEachRoot(const MaskTile& maskTile, Visit visit) const {
    if (rootsAtVertices()) {
        for (const GroundVertex& vertex :
             dynamic_cast<const MeshGround&>(ground()).verticesIn(maskTile.index.extent())) {
            const glm::vec2 point = xz(vertex.position);
            const std::uint32_t key = combine32(combine32(layer_.seed, std::bit_cast<std::uint32_t>(point.x)),
                                                std::bit_cast<std::uint32_t>(point.y));
            if (const std::uint32_t cover = coverAt(maskTile, point, texelAt(point)); mix32(key) % fullCover < cover)
                visit(point, key, cover, texelAt(point), &vertex);
        }
        return;
    }
    const std::uint32_t limit = rankLimit();
    forEachCell(maskTile.index, layer_.seed, [&](const CandidateCell& cell) {
        for (std::uint32_t candidate = 0; candidate < cell.countBelow(limit); ++candidate) {
            const glm::uvec2 offset = cell.offsetOf(candidate);
            const std::uint32_t cover = coverAt(maskTile, cell.pointOf(offset), cell.texelOf(offset));
            if (cell.rankOf(candidate) * fullCover < limit * cover)
                visit(cell.pointOf(offset), cell.keyOf(candidate), cover, cell.texelOf(offset),
                      static_cast<const GroundVertex*>(nullptr));
        }
    });
}

std::vector<GrassRoot> GrassField::generateRoots(const MaskTile& maskTile) const {
    std::vector<GrassRoot> roots;
    forEachRoot(maskTile, [&](glm::vec2 point, std::uint32_t key, std::uint32_t cover, std::size_t texel,
                              const GroundVertex* vertex) {
        const auto at = [&](PaintChannel channel) { return maskTile.at(channel, texel); };
        const GroundVertex surface =
            vertex ? *vertex : GroundVertex{ground().pointAt(point), packUpwardNormal(ground().normalAt(point))};
        roots.push_back({surface.position,
                         key,
                         surface.normal,
                         {at(TintRed), at(TintGreen), at(TintBlue), at(TintAmount)},
                         static_cast<std::uint8_t>(cover),
                         static_cast<std::int8_t>(at(Taller)),
                         {at(LeanX), at(LeanZ)}});
    });
    return roots;
}

std::optional<MaskTile> GrassField::bakeTileWithGround(TileIndex tile) const {
    std::optional<MaskTile> maskTile = bakeTile(tile);
    if (maskTile)
        maskTile->isFullyOnGround = ground().containsAll(tile.extent());
    return maskTile;
}

void GrassField::forEachTileRoots(const std::function<void(TileIndex, const std::vector<GrassRoot>&)>& visit) const {
    constexpr std::size_t tilesPerBatch = 16;
    std::vector<TileIndex> tiles;
    forEachTile(extent(), [&](TileIndex tile) { tiles.push_back(tile); });
    for (std::size_t first = 0; first < tiles.size(); first += tilesPerBatch) {
        std::vector<std::optional<std::vector<GrassRoot>>> roots(std::min(tilesPerBatch, tiles.size() - first));
        parallelFor(roots.size(), [&](std::size_t index) {
            if (const std::optional<MaskTile> maskTile = bakeTileWithGround(tiles[first + index]))
                roots[index] = generateRoots(*maskTile);
        });
        for (std::size_t index = 0; index < roots.size(); ++index)
            if (roots[index])
                visit(tiles[first + index], *roots[index]);
    }
}

GrassStats GrassField::computeTileStats(TileIndex tile) const {
    const std::optional<MaskTile> maskTile = bakeTileWithGround(tile);
    if (!maskTile)
        return {};
    GrassStats stats;
    if (maskTile->areas == AreaCover::All && !maskTile->paint[Erased] && !maskTile->blocked &&
        maskTile->isFullyOnGround && !rootsAtVertices()) {
        forEachCell(tile, layer_.seed, [&](const CandidateCell& cell) {
            stats += {cellMetres * cellMetres, cell.countBelow(rankLimit())};
        });
        return stats;
    }
    // The candidates are stratified, so they integrate an edge closely. Without one, the texels are exact.
    const std::uint32_t samples = maskTile->areas == AreaCover::Some ? 1024 : 256;
    std::uint64_t cover = 0;
    if (maskTile->areas != AreaCover::Some && maskTile->isFullyOnGround) {
        for (std::size_t texel = 0; texel < PaintTile().size(); ++texel)
            cover += coverAt(*maskTile, centreOf(tile, texel), texel);
    } else {
        forEachCell(tile, 0, [&](const CandidateCell& cell) {
            for (std::uint32_t sample = 0; sample < samples; ++sample) {
                const glm::uvec2 offset = cell.offsetOf(sample);
                cover += coverAt(*maskTile, cell.pointOf(offset), cell.texelOf(offset));
            }
        });
    }
    stats.area = static_cast<double>(cover) / (fullCover * samples) * cellMetres * cellMetres;
    forEachRoot(*maskTile, [&](auto&&... /*root*/) { ++stats.count; });
    return stats;
}

GrassStats GrassField::computeStats() const {
    const TileIndex first = TileIndex::at(extent().min);
    const TileIndex last = TileIndex::at(extent().max);
    std::vector<GrassStats> rows(extent().empty() ? 0 : static_cast<std::size_t>(last.z - first.z + 1));
    parallelFor(rows.size(), [&](std::size_t row) {
        for (int x = first.x; x <= last.x; ++x)
            rows[row] += computeTileStats({x, first.z + static_cast<int>(row)});
    });
    GrassStats total;
    for (const GrassStats& row : rows)
        total += row;
    return total;
}

GrassField buildGrassField(const Project& project, const GrassLayer& layer, const MaskInputs& inputs) {
    return {project.season.appliedTo(layer), inputs, ExclusionMask::forGrass(project, inputs.sharedScatter())};
}

std::vector<GrassField> buildGrassFields(const Project& project, const MaskInputs& inputs) {
    const ExclusionMask exclusion = ExclusionMask::forGrass(project, inputs.sharedScatter());
    std::vector<GrassField> fields;
    for (const GrassLayer& layer : project.grass)
        if (!layer.hidden)
            fields.emplace_back(project.season.appliedTo(layer), inputs, exclusion);
    return fields;
}

double opticalDepthOf(const GrassLayer& layer) {
    if (layer.species != 0)
        return 0;
    return layer.density * (layer.technique == GrassTechnique::Blades
                                ? 2.5 * layer.bladeWidth * layer.height
                                : layer.width * std::min(layer.height, layer.width));
}

GrassAmount grassAt(std::span<const GrassField> fields, glm::vec2 point) {
    GrassAmount amount;
    for (const GrassField& field : fields) {
        const std::optional<MaskTile> maskTile = field.unbakedTile(TileIndex::at(point));
        if (!maskTile)
            continue;
        const double cover = static_cast<double>(field.coverAt(*maskTile, point, texelAt(point))) / fullCover;
        const double height =
            field.layer().height * heightFactorOf(static_cast<std::int8_t>(maskTile->at(Taller, texelAt(point))));
        amount.density += cover * field.layer().density;
        amount.depth = std::max(amount.depth, height * (1 - std::exp(-cover * opticalDepthOf(field.layer()))));
    }
    return amount;
}

} // namespace sward
