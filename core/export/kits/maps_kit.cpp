#include "core/export/common/formats.h"
#include "core/export/common/maps.h"
#include "core/export/common/scene_parts.h"
#include "core/export/kits/ground_maps.h"
#include "core/export/kits/kit.h"
#include "core/files/json_text.h"
#include "core/grass/wind_field.h"
#include "core/scatter/scatter_field.h"

#include <nlohmann/json.hpp>

namespace sward {
namespace {

constexpr int maxSide = 4096;

void addScatterLayers(Kit& kit, ExportJob& job, UniqueNames& names, Json& index) {
    for (const ScatterLayer& layer : job.project.scatter) {
        if (layer.hidden)
            continue;
        const MapFrame frame = MapFrame::fit(job, 2 * texelMetres, maxSide);
        Grid<std::uint8_t> density(frame.size.x, frame.size.y);
        forEachPaintSample(scatterMaskOf(layer, job.inputs), frame, [&](int column, int row, const PaintSample& paint) {
            density.at(column, row) = static_cast<std::uint8_t>(paint.cover);
        });
        const std::string stem = names.allocateSafe(layer.name);
        kit.addImage(stem + "-density.png", density);
        index["scatter"].push_back(
            {{"name", layer.name}, {"files", stem}, {"density", layer.density / 100}, {"spacing", layer.spacing}});
    }
}

} // namespace

void exportMaps(ExportJob& job) {
    const Rectangle extent = job.ground->extent();
    Kit kit(job);
    Json index = {
        {"min", {extent.min.x, extent.min.y}}, {"max", {extent.max.x, extent.max.y}}, {"layers", Json::array()}};
    const std::vector<GrassField> fields = buildGrassFields(job.project, job.inputs);
    UniqueNames names;
    job.beginPhase(0.7);
    for (const GrassField& field : fields) {
        const GrassLayer& layer = field.layer();
        job.reportProgress(index["layers"].size(), fields.size(), "Baking maps of " + layer.name);
        const LayerMaps maps(field, MapFrame::fit(job, texelMetres, maxSide));
        const std::string stem = names.allocateSafe(layer.name);
        kit.addImage(stem + "-density.png", maps.density);
        kit.addImage(stem + "-height.png", maps.height);
        kit.addImage(stem + "-lean.png", maps.lean);
        kit.addImage(stem + "-tint.png", maps.tint);
        index["layers"].push_back({{"name", layer.name},
                                   {"files", stem},
                                   {"density", layer.density},
                                   {"height", layer.height * LayerMaps::maxHeight},
                                   {"color", layer.colour.hex()},
                                   {"tipColor", layer.tipColour.hex()}});
    }
    addScatterLayers(kit, job, names, index);
    job.reportProgress(1, "Baking the wind map");
    if (job.preset.ground) {
        MapFrame frame = MapFrame::fit(job, sculptMetres, maxSide);
        frame = {extent, frame.size + 1, true};
        kit.addImage("ground.png", bakeHeightMap(*job.ground, frame));
        index["ground"] = {{"low", roundForJson(job.ground->bounds().min.y)},
                           {"high", roundForJson(job.ground->bounds().max.y)}};
        if (!job.project.materials.empty())
            index["materials"] = addGroundMaterials(kit, job, "", "");
        if (const ExportScene water = buildWaterScene(
                job, [](const Water& each, const WaterVertex& /*vertex*/) { return each.colour.linear(); });
            !water.empty())
            kit.addGlb("water.glb", water);
    }
    const WindFlipbook wind(job);
    kit.addImage("wind.png", wind.image);
    index["wind"] = {{"metres", windTileMetres}, {"seconds", job.project.wind.loop}, {"range", wind.range}};
    kit.addJson("maps.json", index);
    kit.addReadme();
    kit.finish();
}

} // namespace sward
