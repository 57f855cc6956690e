#include "render/grass/grass_pass.h"

#include "core/assets/mipmaps.h"
#include "core/grass/candidates.h"
#include "render/frame/shadow_maps.h"

#include <algorithm>
#include <utility>

namespace sward {
namespace {

/// Upper bound on the instances that the scatter pass emits for each list.
std::array<std::size_t, grassListCount> estimateCapacities(const LayerView& view, const GrassLayer& layer,
                                                           float shadowRange) {
    const LayerUniforms& uniforms = view.uniforms();
    const bool blades = layer.technique == GrassTechnique::Blades;
    std::array<std::size_t, grassListCount> capacities{};
    for (const VisibleTile& visible : view.visibleTiles()) {
        const float density =
            std::min(static_cast<float>(layer.density),
                     uniforms.densityAtOneMetre / std::max(visible.distance * visible.distance, 1e-4F));
        const std::size_t instances =
            static_cast<std::size_t>(density * cellMetres * cellMetres + 2) * tileCells * tileCells;
        capacities[blades ? 2 : 0] += instances;
        capacities[grassLodCount] += visible.distance < shadowRange ? instances : 0;
        for (int level = 0; blades && level < 2; ++level)
            capacities[static_cast<std::size_t>(level)] +=
                visible.distance < 1.6F * uniforms.height * uniforms.lodDistances[level] ? instances : 0;
    }
    return capacities;
}

} // namespace

void GrassPass::cull(const Frame& frame, const std::vector<GrassField>& fields) {
    visiblePaint_.clear();
    const auto add = [this](const PaintMap::TilePointer& tile) {
        if (tile)
            visiblePaint_.insert(tile);
    };
    std::size_t maxTiles = 0;
    farGrass_ = {};
    for (std::size_t index = 0; index < fields.size(); ++index) {
        LayerView& view = layers_[index].view;
        view.cull(fields[index], frame);
        layers_[index].isDeferred = frame.isDeferred() && !view.usesGeometryShader();
        for (const VisibleTile& visible : view.visibleTiles()) {
            const MaskTile& maskTile = visible.baked->maskTile;
            std::ranges::for_each(maskTile.paint, add);
            add(maskTile.softCover);
            add(maskTile.blocked);
        }
        if (view.visibleTiles().size() > maxTiles) {
            maxTiles = view.visibleTiles().size();
            const auto& layer = view.uniforms();
            farGrass_ = {layer.thinningStart, layer.drawDistance, layer.pliancy, layer.canopyFit};
        }
    }
}

void GrassPass::scatter(const Frame& frame, const std::vector<GrassField>& fields, float shadowRange) {
    gl::requireStorageFor(visiblePaint_.size() * sizeof(PaintTile), "the paint in view", "hide a layer");
    paint_.setResident(visiblePaint_);
    for (std::size_t index = 0; index < fields.size(); ++index)
        buildInstances(layers_[index], fields[index], shadowRange);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    if (frame.isDeferred())
        bindShadings();
}

void GrassPass::bindShadings() {
    std::vector<GrassShading> shadings;
    for (const Layer& layer : layers_) {
        const LayerUniforms& own = layer.view.uniforms();
        shadings.push_back(
            {own.canopyFit, own.height, own.pliancy, own.thinningStart, own.technique, own.useImageColours});
    }
    shadings.resize(maxDeferredLayers);
    shadings_.upload(shadings);
    shadings_.bindUniforms(GrassShadingBlock);
}

std::size_t GrassPass::bytes() const {
    std::size_t sum = tiles_.bytes() + areas_.bytes() + paint_.buffer().bytes();
    for (const Layer& layer : layers_)
        sum += layer.lists.bytes() + layer.clouds.pointCount() * sizeof(GrassRoot);
    return sum;
}

void GrassPass::updateAtlas(Layer& layer, const GrassLayer& settings) {
    constexpr double spritePixelsPerMetre = 48;
    const AtlasSpec spec(settings, spritePixelsPerMetre);
    if (settings.technique == GrassTechnique::Blades || std::exchange(layer.atlasSpec, spec) == spec)
        return;
    const std::vector<Image> levels = buildAtlasMipmaps(spec.build());
    layer.atlas =
        gl::makeTexture(GL_SRGB8_ALPHA8, {levels[0].width, levels[0].height}, static_cast<int>(levels.size()));
    if (spec.pixelArt)
        glTextureParameteri(layer.atlas.name(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    for (int level = 0; const Image& image : levels)
        gl::writeTexture(layer.atlas, image, GL_RGBA, GL_UNSIGNED_BYTE, level++);
}

void GrassPass::buildInstances(Layer& layer, const GrassField& field, float shadowRange) {
    const LayerUniforms& uniforms = layer.view.uniforms();
    updateAtlas(layer, field.layer());
    layer.uniforms.upload(std::array{uniforms});
    layer.uniforms.bindUniforms(LayerBlock);
    if (layer.view.usesGeometryShader() || field.rootsAtVertices())
        layer.clouds.update(field, layer.view);
    else
        layer.clouds = {};

    if (layer.view.usesGeometryShader())
        return layer.lists.reset(uniforms, {});
    if (field.rootsAtVertices()) {
        const std::size_t points = layer.clouds.pointCount();
        const std::size_t lodCapacity = uniforms.technique == GrassTechnique::Blades ? points : 0;
        layer.lists.reset(uniforms, {points, lodCapacity, lodCapacity, shadowRange > 0 ? points : 0});
        gather_->use();
        layer.clouds.forEach([](GLuint count) { gl::dispatch(count / gatherGroupSize + 1); });
    } else {
        layer.lists.reset(uniforms, estimateCapacities(layer.view, field.layer(), shadowRange));
        dispatchScatter(layer.view, field);
    }
    if (uniforms.sorted != 0)
        layer.lists.sort(*sort_);
}

void GrassPass::dispatchScatter(const LayerView& view, const GrassField& field) {
    if (view.visibleTiles().empty())
        return;
    std::vector<GpuTile> records;
    records.reserve(view.visibleTiles().size());
    for (const VisibleTile& visible : view.visibleTiles()) {
        const auto& [maskTile, ground] = *visible.baked;
        const auto slotOf = [&](const PaintMap::TilePointer& tile) { return paint_.slotOf(tile); };
        records.push_back({maskTile.index,
                           maskTile.areas,
                           ground.min.y,
                           ground.max.y,
                           {},
                           slotOf(maskTile.softCover),
                           slotOf(maskTile.blocked)});
        std::ranges::transform(maskTile.paint, records.back().paintSlots.begin(), slotOf);
    }
    tiles_.upload(records);
    areas_.upload(field.areas().packed());
    tiles_.bindStorage(TilesBuffer);
    areas_.bindStorage(AreasBuffer);
    paint_.buffer().bindStorage(PaintBuffer);
    scatter_->use();
    gl::dispatch(records.size() * tileCells * tileCells);
}

void GrassPass::Layer::bind() const {
    uniforms.bindUniforms(LayerBlock);
    if (view.uniforms().technique != GrassTechnique::Blades)
        glBindTextureUnit(PassUnit, atlas.name());
}

void GrassPass::precompile(const std::vector<GrassField>& fields, const ComputeRasteriser& rasteriser) {
    for (const GrassField& field : fields) {
        scatter_.with({});
        rasteriser.precompile(field.layer().technique == GrassTechnique::Blades ? bladesInCompute_ : quadsInCompute_);
    }
}

void GrassPass::rasterise(ComputeRasteriser& rasteriser) {
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        const Layer& layer = layers_[index];
        if (!layer.isDeferred || layer.view.visibleTiles().empty())
            continue;
        layer.bind();
        const bool blades = layer.view.uniforms().technique == GrassTechnique::Blades;
        (blades ? bladesInCompute_ : quadsInCompute_).with({rasteriser.macro()}).use();
        layer.lists.rasterise(rasteriser, index);
    }
}

void GrassPass::drawLayer(const Layer& layer, int cascade) const {
    glUniform1i(CascadeUniform, cascade);
    layer.bind();
    if (layer.view.usesGeometryShader())
        layer.clouds.forEach([this](GLuint count) { vertexArray_.draw(GL_POINTS, count); });
    else
        layer.lists.draw(cascade != Cascades::none);
}

void GrassPass::drawShadows() {
    for (const Layer& layer : layers_) {
        const GrassTechnique technique = layer.view.uniforms().technique;
        if (technique == GrassTechnique::Sprites || layer.isDeferred || layer.view.visibleTiles().empty())
            continue;
        if (layer.view.usesGeometryShader())
            (technique == GrassTechnique::Blades ? bladeShadowsFromPoints_ : quadShadowsFromPoints_)->use();
        else
            (technique == GrassTechnique::Blades ? bladeShadows_ : quadShadows_)->use();
        drawLayer(layer, grassCascade);
    }
}

void GrassPass::draw(const Frame& frame, bool blended, bool multisampled) {
    const gl::ScopedCapability blending(GL_BLEND, blended);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(blended ? GL_FALSE : GL_TRUE);
    for (const Layer& layer : layers_) {
        const LayerUniforms& uniforms = layer.view.uniforms();
        if ((uniforms.edges == AlphaMode::Blend) != blended || layer.isDeferred || layer.view.visibleTiles().empty())
            continue;
        const bool blades = uniforms.technique == GrassTechnique::Blades;
        const bool useGeometryShader = layer.view.usesGeometryShader();
        const bool alphaToCoverage = uniforms.edges == AlphaMode::Coverage && multisampled;
        (blades              ? useGeometryShader ? bladesFromPoints_ : blades_
         : useGeometryShader ? quadsFromPoints_
                             : quads_)
            .with({frame.quality.macro()})
            .use();
        if (!blades)
            glUniform1f(MinCoverageUniform, blended ? 0.02F : alphaToCoverage ? minSampleCoverage : grassAlphaCutoff);
        drawLayer(layer, Cascades::none);
    }
    glDepthMask(GL_TRUE);
}

} // namespace sward
