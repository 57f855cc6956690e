#include "render/grass/layer_view.h"

#include "core/base/parallel.h"
#include "core/grass/atlas.h"
#include "core/grass/ground_cover.h"
#include "core/grass/tuft.h"
#include "core/grass/wind_field.h"
#include "render/frame/tile_culler.h"

#include <algorithm>

namespace sward {
namespace {

constexpr float maxGrassDistance = 400;
constexpr std::size_t maxCachedTiles = 40'000;

} // namespace

void LayerView::setUniforms(const GrassField& field, const Frame& frame) {
    const GrassLayer& layer = field.layer();
    const bool blades = layer.technique == GrassTechnique::Blades;
    const bool crossed = layer.technique == GrassTechnique::Crossed;
    const bool quads = crossed || layer.technique == GrassTechnique::Billboards;
    usesGeometryShader_ = layer.builder == GrassPipeline::Geometry && (blades || crossed);
    const float focalLength = frame.view.focalLength();
    const float pixelsAtOneMetre = focalLength / std::max(frame.quality.grassSpacing * (blades ? 0.55F : 1), 1e-3F);
    // A blade has 8 segments down to 120 pixels tall, and 4 down to 40.
    const glm::vec2 lodDistances = focalLength / glm::vec2(120, 40) * frame.quality.bladeDetail;
    const AlphaMode edges = !quads                                                   ? AlphaMode::Test
                            : layer.edges == AlphaMode::Blend && usesGeometryShader_ ? AlphaMode::Coverage
                                                                                     : layer.edges;
    // Only large quads that are shaded as they are drawn have enough overdraw that sorting pays off.
    const bool needsOrder = edges == AlphaMode::Blend || frame.quality.isRepeatable ||
                            (!blades && frame.quality.samples > 1 && !frame.isDeferred());
    uniforms_ = {
        .colour = layer.colour.linear(),
        .height = static_cast<float>(layer.height),
        .tipColour = layer.tipColour.linear(),
        .width = static_cast<float>(blades ? layer.bladeWidth : layer.width),
        .variation = static_cast<float>(layer.variation),
        .pliancy = static_cast<float>(1 - layer.stiffness),
        .flutterCycles = flutterCyclesOf(frame.scene.project->wind),
        .densityAtOneMetre = pixelsAtOneMetre * pixelsAtOneMetre,
        // The ground colour replaces grass that is under a pixel tall.
        .drawDistance = std::min(maxGrassDistance, static_cast<float>(layer.height) * focalLength * 1.5F),
        // Wider instances would reach across paths.
        .maxWidening = blades ? static_cast<float>(std::max(0.7 * layer.height / layer.bladeWidth, 1.0)) : 4,
        .curl = static_cast<float>(layer.curl),
        .clumping = static_cast<float>(layer.clumping),
        .clumpsPerMetre = static_cast<float>(1 / layer.clumpSize),
        .opticalDepth = static_cast<float>(opticalDepthOf(layer)),
        .lodDistances = lodDistances,
        .seed = layer.seed,
        .rankLimit = field.rankLimit(),
        .technique = layer.technique,
        .quads = crossed ? static_cast<std::uint32_t>(layer.quads) : 1,
        .frames = static_cast<std::uint32_t>(AtlasSpec(layer, 1).frames),
        .waving = quads && !usesGeometryShader_ ? layer.waving : WavingMode::Object,
        .edges = edges,
        .useImageColours = layer.loadedImage && !blades ? 1U : 0U,
        .canopyFit = canopyFitOf(layer.technique),
        .thinningStart = usesGeometryShader_ || field.rootsAtVertices()
                             ? maxGrassDistance
                             : pixelsAtOneMetre / std::sqrt(std::max(static_cast<float>(layer.density), 1e-3F)),
        .sorted = needsOrder ? 1U : 0U,
        .growth = layer.seconds > 0 ? glm::dvec2(std::clamp((frame.scene.time - layer.start) / layer.seconds, 0.0, 2.0),
                                                 layer.stagger) /
                                          (1 - layer.stagger)
                                    : glm::dvec2(1, 0),
        .youngColour = layer.youngColour.linear(),
        .maxOpticalDepth = 24 * frame.quality.bladeDetail,
        .variety = varietyOf(layer),
        .patchColour = {layer.patchColour.linear(), 0}};
}

void LayerView::cull(const GrassField& field, const Frame& frame) {
    setUniforms(field, frame);
    baked_.sync(field);
    if (baked_.values.size() > maxCachedTiles)
        baked_.values.clear();

    const float overhang =
        (field.layer().paint[Taller].empty() ? 2.5F : 10) * uniforms_.height + uniforms_.width * uniforms_.maxWidening;
    const TileCuller culler{frame.view.camera.eye, frame.view.frustumPlanes(), uniforms_.drawDistance, overhang};
    std::vector<TileIndex> tiles;
    culler.forEachVisible(field, 0, [&](TileIndex tile, float /*distance*/) { tiles.push_back(tile); });
    bakeMissingTiles(field, tiles);

    visible_.clear();
    for (const TileIndex tile : tiles)
        if (const std::optional<BakedTile>& baked = baked_.values.at(tile); baked && !baked->groundBounds.empty())
            if (const std::optional<float> distance = culler.distanceIfVisible(baked->groundBounds))
                visible_.push_back({&*baked, *distance});
    std::ranges::stable_sort(visible_, {}, &VisibleTile::distance);
}

void LayerView::bakeMissingTiles(const GrassField& field, const std::vector<TileIndex>& tiles) {
    std::vector<std::pair<TileIndex, std::optional<BakedTile>*>> missing;
    for (const TileIndex tile : tiles)
        if (const auto [entry, isNew] = baked_.values.try_emplace(tile); isNew)
            missing.emplace_back(tile, &entry->second);
    parallelFor(missing.size(), [&](std::size_t index) {
        const auto [tile, slot] = missing[index];
        if (std::optional<MaskTile> maskTile = field.bakeTile(tile))
            *slot = {std::move(*maskTile), field.ground().boundsOf(tile.extent())};
    });
}

} // namespace sward
