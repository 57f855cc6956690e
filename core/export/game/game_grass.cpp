#include "core/export/game/game_grass.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/export/common/maps.h"
#include "core/export/common/scene_parts.h"
#include "core/grass/atlas.h"
#include "core/grass/candidates.h"
#include "core/grass/ground_cover.h"
#include "core/grass/tuft.h"
#include "core/terrain/mesh_ground.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace sward {

namespace {

/// A reference for the far look of the ground, and for the triangle estimate: 1080 pixels over 55 degrees.
constexpr double referenceFocalLength = 1040;

template <glm::length_t Length>
Json vectorJson(glm::vec<Length, float> vector) {
    return std::vector<float>(&vector.x, &vector.x + Length);
}

Json extentJson(const Rectangle& extent) {
    return vectorJson(glm::vec4(extent.min, extent.size()));
}

/// A terrain is sampled at its mesh's vertices, so that the grass stands on what the game draws.
Grid<float> bakeHeights(ExportJob& job) {
    const auto* terrain = dynamic_cast<const HeightField*>(job.ground.get());
    const glm::ivec2 quads = terrain ? terrainQuadsOf(job, *terrain) : MapFrame::fit(job, sculptMetres, 1024).size;
    const MapFrame frame{job.ground->extent(), quads + 1, true};
    Grid<float> heights(frame.size.x, frame.size.y);
    parallelFor(static_cast<std::size_t>(heights.height), [&](std::size_t row) {
        for (int x = 0, y = static_cast<int>(row); x < heights.width; ++x)
            heights.at(x, y) = std::round(job.ground->heightAt(frame.pointAt(x, y)) * 512) / 512;
    });
    return heights;
}

float heightIn(const Grid<float>& heights, const Rectangle& extent, glm::vec2 point) {
    const glm::vec2 at = glm::clamp((point - extent.min) / extent.size(), 0.0F, 0.99999F) *
                         glm::vec2(heights.width - 1, heights.height - 1);
    const auto inRow = [&](int y) {
        return glm::mix(heights.at(static_cast<int>(at.x), y), heights.at(static_cast<int>(at.x) + 1, y),
                        glm::fract(at.x));
    };
    return glm::mix(inRow(static_cast<int>(at.y)), inRow(static_cast<int>(at.y) + 1), glm::fract(at.y));
}

/// The paint, tint and site maps.
std::array<Image, 3> bakePaint(const GrassField& field, const MapFrame& frame, const Grid<float>& heights) {
    std::array<Image, 3> maps;
    maps.fill(Image(frame.size.x, frame.size.y, glm::u8vec4(0)));
    const bool isLevel = field.ground().terrain().meshAsset && !field.rootsAtVertices();
    forEachPaintSample(field, frame, [&](int x, int y, const PaintSample& paint) {
        // A height map cannot follow a level's cliffs, where the grass would float.
        const bool floats = paint.cover > 0 && isLevel &&
                            std::abs(heightIn(heights, field.ground().extent(), paint.point) -
                                     field.ground().heightAt(paint.point)) > 0.3 * field.layer().height;
        const Site site = field.siteAt(paint.point);
        maps[0].at(x, y) = {floats ? 0 : paint.cover, paint.at(Taller) ^ 128, paint.at(LeanX) ^ 128,
                            paint.at(LeanZ) ^ 128};
        maps[1].at(x, y) = {paint.at(TintRed), paint.at(TintGreen), paint.at(TintBlue), paint.at(TintAmount)};
        maps[2].at(x, y) = {255.5 - 255 * site.water, 255.5 - 255 * site.light, 0, 0};
    });
    return maps;
}

/// A quadtree of the blocks that have grass: x, z and side in metres, then the lowest and highest ground.
Json findBlocks(const GrassField& field, const MapFrame& frame, const Image& paint, float minSide, float maxSide) {
    std::map<std::array<float, 3>, Bounds> blocks;
    for (int index = 0; index < paint.width * paint.height; ++index) {
        if (paint.values.begin()[index].r == 0)
            continue;
        const glm::vec2 corner =
            glm::floor(frame.pointAt(index % paint.width, index / paint.width) / minSide) * minSide;
        blocks.try_emplace({corner.x, corner.y, minSide});
    }
    for (const auto& [key, unset] : std::map(blocks)) {
        const Bounds ground = field.ground().boundsOf({{key[0], key[1]}, {key[0] + minSide, key[1] + minSide}});
        for (float side = minSide; side <= maxSide; side *= 2)
            blocks[{std::floor(key[0] / side) * side, std::floor(key[1] / side) * side, side}].add(ground);
    }
    Json list = Json::array();
    for (const auto& [key, ground] : blocks)
        if (!ground.empty())
            list.push_back({std::lround(key[0]), std::lround(key[1]), std::lround(key[2]), std::floor(ground.min.y),
                            std::ceil(ground.max.y)});
    return list;
}

ExportMesh buildBatchMesh(const GrassLayer& layer, int quads, int segments) {
    ExportPrimitive primitive{.kind = ExportPrimitive::Grass,
                              .material = {.name = "Grass " + layer.name, .roughness = 1, .twoSided = true}};
    if (quads > 0)
        primitive.material.texture =
            std::make_shared<const TextureSet>(TextureSet{.colours = AtlasSpec(layer, 0).build(), .alphaTested = true});
    for (int index = 0; index < GameGrass::batchSize * std::max(quads, 1); ++index) {
        const int code = quads > 0 ? index / quads * 4 + index % quads : 4 * index;
        for (int row = 0; row <= segments; ++row) {
            // A blade has more rows toward its tip, where it bends and narrows most.
            const float along = 1 - std::pow(1 - static_cast<float>(row) / static_cast<float>(segments), 1.3F);
            const bool isTip = quads == 0 && row == segments;
            for (const float side : isTip ? std::vector{0.0F} : std::vector{-1.0F, 1.0F})
                primitive.vertices.push_back({{side, along, code}, axisY});
            if (const auto tip = static_cast<std::uint32_t>(primitive.vertices.size() - 1); isTip)
                primitive.indices.insert(primitive.indices.end(), {tip - 2, tip - 1, tip});
            else if (row > 0)
                primitive.addQuadIndices();
        }
    }
    return {layer.name + (segments == 2 ? " far" : ""), {std::move(primitive)}};
}

Grid<float> listRoots(const GrassField& field) {
    std::vector<float> coordinates;
    field.forEachTileRoots([&](TileIndex /*tile*/, const std::vector<GrassRoot>& roots) {
        for (const GrassRoot& root : roots)
            coordinates.insert(coordinates.end(), {root.position.x, root.position.y, root.position.z});
    });
    Grid<float> list(2048, static_cast<int>(coordinates.size() / 2048) + 1);
    std::ranges::copy(coordinates, list.values.begin());
    return list;
}

int quadsOf(const GrassLayer& layer) {
    return layer.technique == GrassTechnique::Blades ? 0 : layer.technique == GrassTechnique::Crossed ? layer.quads : 1;
}

/// The instances drawn in a view of 120 degrees. Blocks are drawn at the density of their nearest point, which about
/// doubles that of a thinned field.
double instancesInView(const GrassLayer& layer, double count, double densityAtOneMetre) {
    const double fullRadius = std::sqrt(densityAtOneMetre / std::max(layer.density, 1e-6));
    const double radius = std::min(std::sqrt(count / std::max(layer.density, 1e-6)), 400.0);
    return std::min(count, 2.0 / 3 * glm::pi<double>() * densityAtOneMetre *
                               (1 + 2 * std::log(std::max(radius / fullRadius, 1.0))));
}

double trianglesPerInstance(const GrassLayer& layer) {
    return quadsOf(layer) == 0 ? 4 : 2 * quadsOf(layer);
}

/// Pixels between roots, below which the viewport thins them.
double rootSpacingOf(const GrassLayer& layer) {
    return quadsOf(layer) == 0 ? 3.3 : 6;
}

double fullDensityAtOneMetre(const GrassLayer& layer) {
    return std::pow(referenceFocalLength / rootSpacingOf(layer), 2);
}

} // namespace

GameGrass::GameGrass(ExportJob& job, const GrassField& field, double triangles) : layer(field.layer()) {
    const auto count = static_cast<double>(field.computeStats().count);
    const MapFrame frame = MapFrame::ofLayer(job, field);
    const Grid<float> heights = field.rootsAtVertices() ? listRoots(field) : bakeHeights(job);
    const std::array<Image, 3> paint = bakePaint(field, frame, heights);
    for (std::size_t index = 0; const char* name : {"layer_paint", "layer_tint", "layer_site"})
        maps.try_emplace(name, DataTexture::Rgba8, shrinkIfConstant(paint[index++]));
    maps.try_emplace("layer_heights", DataTexture::Float, heights);

    const int quads = quadsOf(layer);
    for (const int segments : quads == 0 ? std::vector{4, 2} : std::vector{1})
        meshes.push_back(buildBatchMesh(layer, quads, segments));
    const std::optional<double> time = job.seconds();
    const double lag = layer.seconds > 0 && (time || job.preset.isAnimated()) ? layer.stagger / (1 - layer.stagger) : 0;
    uniforms = {
        {"layer_extent", extentJson(frame.extent)},
        {"layer_ground_extent", extentJson(job.ground->extent())},
        {"layer_root_count", field.rootsAtVertices() ? static_cast<int>(count) : 0},
        {"layer_seed", static_cast<std::int32_t>(layer.seed)},
        {"layer_rank_limit", field.rankLimit()},
        {"layer_quads", quads},
        {"layer_frames", AtlasSpec(layer, 0).frames},
        {"layer_has_image", layer.loadedImage && quads > 0},
        {"layer_colour", vectorJson(layer.colour.linear())},
        {"layer_tip_colour", vectorJson(layer.tipColour.linear())},
        {"layer_young_colour", vectorJson(layer.youngColour.linear())},
        {"layer_height", layer.height},
        {"layer_width", quads == 0 ? layer.bladeWidth : layer.width},
        {"layer_curl", layer.curl},
        {"layer_variation", layer.variation},
        {"layer_clumping", layer.clumping},
        {"layer_clump_size", layer.clumpSize},
        {"layer_patch_colour", vectorJson(layer.patchColour.linear())},
        {"layer_variety", vectorJson(varietyOf(layer))},
        {"layer_optical_depth", opticalDepthOf(layer)},
        {"layer_canopy_fit", vectorJson(canopyFitOf(layer.technique))},
        {"layer_growth",
         {time && layer.seconds > 0 ? (*time - layer.start) / layer.seconds / (1 - layer.stagger) : 1 + lag, lag}},
        {"pliancy", 1 - layer.stiffness}};

    double densityAtOneMetre = 4 * fullDensityAtOneMetre(layer);
    const auto trianglesAt = [&](double density) {
        return trianglesPerInstance(layer) * instancesInView(layer, count, density);
    };
    while (densityAtOneMetre > 100 && trianglesAt(densityAtOneMetre) > triangles)
        densityAtOneMetre *= 0.9;
    trianglesInView = trianglesAt(densityAtOneMetre);
    if (densityAtOneMetre < fullDensityAtOneMetre(layer) / 4)
        job.warn(fmt::format("To fit the budget, '{}' thins out beyond {:.2g} m.", layer.name,
                             std::sqrt(densityAtOneMetre / layer.density)));

    // Far blocks are at most 128 m, so that a draw call never has more than 4096 cells.
    const float minSide = static_cast<float>(
        std::bit_ceil(static_cast<unsigned>(std::max({frame.extent.size().x / 32, frame.extent.size().y / 32, 8.0F}))));
    const float maxSide = std::max(minSide, 128.0F);
    settings = {
        {"maxDensity", std::round(densityAtOneMetre)},
        {"rootSpacing", rootSpacingOf(layer)},
        {"minBlock", minSide},
        {"maxBlock", maxSide},
        {"start", layer.start},
        {"seconds", job.preset.isAnimated() ? layer.seconds * (1 - layer.stagger) : 0},
        {"margin", (layer.paint[Taller].empty() ? 2.5 : 10) * layer.height + 2 * (quads == 0 ? 0 : layer.width)},
        {"blocks", count > 0 ? findBlocks(field, frame, paint[0], minSide, maxSide) : Json::array()}};
}

std::vector<GameGrass> buildGameGrass(ExportJob& job, double triangles) {
    std::vector<GrassField> fields = buildGrassFields(job.project, job.inputs);
    std::erase_if(fields, [](const GrassField& field) { return field.layer().species != 0 || field.extent().empty(); });
    std::vector<double> demands;
    for (const GrassField& field : fields) {
        const GrassLayer& layer = field.layer();
        const auto count = static_cast<double>(field.computeStats().count);
        demands.push_back(trianglesPerInstance(layer) *
                          instancesInView(layer, count, 4 * fullDensityAtOneMetre(layer)) / triangles);
    }
    const std::vector<double> grants = allocateFairShares(demands);
    std::vector<GameGrass> layers;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        job.reportProgress(index, fields.size(), "Baking " + fields[index].layer().name);
        layers.emplace_back(job, fields[index],
                            grants[index] < demands[index] ? grants[index] * triangles : ExportBudget().triangles);
    }
    std::erase_if(layers, std::mem_fn(&GameGrass::empty));
    return layers;
}

ExportScene buildGameGround(ExportJob& job) {
    ExportScene scene = buildLandScene(job);
    if (scene.empty())
        return scene;
    GroundCover cover;
    const Rectangle extent = job.ground->extent();
    cover.update(buildGrassFields(job.project, job.inputs), extent);
    const bool isBare = std::ranges::all_of(cover.image().values, [](glm::u8vec4 texel) { return texel.a == 0; });
    const auto covered =
        std::make_shared<const TextureSet>(TextureSet{isBare ? Image(4, 4, glm::u8vec4(0)) : cover.image()});
    const auto* level = dynamic_cast<const MeshGround*>(job.ground.get());
    // Obstacles come first.
    for (std::size_t index = job.project.obstacles.size(); index < scene.size(); ++index) {
        if (level && level->objects()[index - job.project.obstacles.size()].role != ObjectRole::Ground)
            continue;
        ExportMesh mesh = *scene[index].mesh;
        ExportPrimitive& primitive = mesh.primitives[0];
        primitive.material.name = "Ground";
        primitive.material.texture = covered;
        for (ExportVertex& vertex : primitive.vertices) {
            vertex.uv = (xz(vertex.position) - extent.min) / extent.size();
            vertex.colour = level ? vertex.colour
                                  : (job.project.room ? job.project.room->colour : job.project.terrain.colour).linear();
        }
        scene[index].mesh = std::make_shared<const ExportMesh>(std::move(mesh));
    }
    return scene;
}

Json groundUniformsFor(std::span<const GameGrass> layers) {
    if (layers.empty())
        return Json::object();
    const GameGrass& widest = *std::ranges::max_element(layers, {}, [](const GameGrass& grass) {
        return static_cast<double>(grass.settings["blocks"].size()) *
               std::pow(grass.settings["minBlock"].get<double>(), 2);
    });
    const GrassLayer& layer = widest.layer;
    const double density = std::min(widest.settings["maxDensity"].get<double>(), fullDensityAtOneMetre(layer));
    return {{"far_grass",
             {std::sqrt(density / layer.density), std::min(1.5 * layer.height * referenceFocalLength, 400.0),
              1 - layer.stiffness}},
            {"canopy_fit", widest.uniforms["layer_canopy_fit"]}};
}

} // namespace sward
