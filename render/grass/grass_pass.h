#pragma once

#include "core/grass/atlas.h"
#include "render/frame/tile_pool.h"
#include "render/grass/grass_draw_lists.h"
#include "render/grass/point_clouds.h"
#include "render/ground/ground_shading.h"

namespace sward {

/// A visible tile, with the slots of its paint in the tile pool. Mirrors shaders/grass/scatter.comp.
struct GpuTile {
    TileIndex index;
    AreaCover areas;
    float minY;
    float maxY;
    std::array<int, ChannelCount> paintSlots;
    int softCoverSlot;
    int blockedSlot;
};

/// What deferred shading needs of a layer. Mirrors shaders/lighting/deferred.comp.
struct GrassShading {
    glm::vec4 canopyFit;
    float height;
    float pliancy;
    float thinningStart;
    GrassTechnique technique;
    std::uint32_t useImageColours;
    float padding;
    glm::vec2 morePadding;
};

/// Builds and draws each layer's grass: scattered by a compute shader, or expanded from points by a geometry shader.
class GrassPass {
public:
    void precompile(const std::vector<GrassField>& fields, const ComputeRasteriser& rasteriser);
    void setLayerCount(std::size_t count) { layers_.resize(count); }
    /// Finds the visible tiles of that many layers. It needs no OpenGL context.
    void cull(const Frame& frame, const std::vector<GrassField>& fields);
    /// Grass within `shadowRange` of the camera casts shadows.
    void scatter(const Frame& frame, const std::vector<GrassField>& fields, float shadowRange);
    /// Draws what the `ComputeRasteriser` can, in a deferred frame. The two functions below draw the rest.
    void rasterise(ComputeRasteriser& rasteriser);
    bool isAllDeferred() const { return std::ranges::all_of(layers_, &Layer::isDeferred); }
    void drawShadows();
    /// Draws either the opaque or the blended layers. Blended layers go last, after the ground and the sky.
    void draw(const Frame& frame, bool blended, bool multisampled);

    /// Taken from the layer with the most visible tiles.
    const FarGrass& farGrass() const { return farGrass_; }
    /// `field` indexes the `fields` given to `cull`.
    std::vector<GpuGrassInstance> readBack(std::size_t field) const { return layers_.at(field).lists.readBack(); }

    std::size_t bytes() const;

private:
    struct Layer {
        LayerView view;
        gl::Buffer uniforms;
        GrassDrawLists lists;
        PointClouds clouds;
        std::optional<AtlasSpec> atlasSpec;
        gl::Object atlas;
        bool isDeferred = false;

        void bind() const;
    };

    static void updateAtlas(Layer& layer, const GrassLayer& settings);
    void buildInstances(Layer& layer, const GrassField& field, float shadowRange);
    void bindShadings();
    /// The program must be in use.
    void drawLayer(const Layer& layer, int cascade) const;
    void dispatchScatter(const LayerView& view, const GrassField& field);

    gl::LazyProgram scatter_{"grass/scatter.comp"};
    gl::LazyProgram gather_{"grass/gather.comp"};
    gl::LazyProgram sort_{"grass/sort.comp"};
    gl::LazyProgram blades_{"grass/blade.vert", "grass/blade.frag"};
    gl::LazyProgram quads_{"grass/quad.vert", "grass/quad.frag"};
    gl::LazyProgram bladesFromPoints_{"grass/point.vert", "grass/blade.geom", "grass/blade.frag"};
    gl::LazyProgram quadsFromPoints_{"grass/point.vert", "grass/quad.geom", "grass/quad.frag"};
    gl::LazyProgram bladeShadows_{"grass/blade.vert"};
    gl::LazyProgram quadShadows_{"grass/quad.vert", "grass/quad_shadow.frag"};
    gl::LazyProgram bladeShadowsFromPoints_{"grass/point.vert", "grass/blade.geom"};
    gl::LazyProgram quadShadowsFromPoints_{"grass/point.vert", "grass/quad.geom", "grass/quad_shadow.frag"};
    gl::LazyProgram bladesInCompute_{"grass/blade.comp"};
    gl::LazyProgram quadsInCompute_{"grass/quad.comp"};
    gl::EmptyVertexArray vertexArray_;
    gl::Buffer tiles_;
    gl::Buffer areas_;
    gl::Buffer shadings_;
    TilePool<PaintTile> paint_;
    std::vector<Layer> layers_;
    std::set<PaintMap::TilePointer> visiblePaint_;
    FarGrass farGrass_;
};

} // namespace sward
