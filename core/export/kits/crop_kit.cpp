#include "core/export/common/atlas.h"
#include "core/export/common/crop.h"
#include "core/export/common/formats.h"
#include "core/export/common/plant_export.h"
#include "core/export/kits/kit.h"
#include "core/files/json_text.h"
#include "core/plant/bake/software_rasteriser.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace sward {
namespace {

constexpr float maxSpriteSide = 256;

struct SpriteSheet {
    Image atlas;
    glm::ivec2 tile;
    glm::ivec2 pivot;
    float pixelsPerMetre;
    int columns;

    glm::ivec2 cornerOf(std::size_t index) const {
        return tile * glm::ivec2(static_cast<int>(index) % columns, static_cast<int>(index) / columns);
    }
};

/// Renders each stage from 20 degrees above, as in a farming game. All sprites have the root at the same pivot.
SpriteSheet renderSpriteSheet(const Crop& crop) {
    const glm::mat3 axes(glm::angleAxis(glm::radians(-20.0F), axisX));
    Rectangle extent{glm::vec2(-1e-4F), glm::vec2(1e-4F)};
    for (const Crop::State& state : crop.states)
        extent = extent.united(SoftwareRasteriser(state.mesh, 0).extentIn(axes));
    const float half = std::max(-extent.min.x, extent.max.x);
    const float scale = (maxSpriteSide - 4) / std::max(2 * half, extent.size().y);
    const glm::ivec2 pivot(glm::ceil(glm::vec2(half, extent.max.y) * scale) + 1.0F);
    const glm::ivec2 tile(2 * pivot.x, pivot.y + static_cast<int>(std::ceil(-extent.min.y * scale)) + 1);
    const auto count = static_cast<int>(crop.states.size());
    const auto columns = static_cast<int>(std::ceil(std::sqrt(count)));
    const glm::ivec2 size = tile * glm::ivec2(columns, (count + columns - 1) / columns);
    requireImageFits("sprite sheet", size);
    SpriteSheet sheet{Image(size.x, size.y), tile, pivot, scale, columns};
    const Rectangle viewRect{glm::vec2(-pivot.x, pivot.y - tile.y) / scale, glm::vec2(pivot) / scale};
    for (std::size_t index = 0; const Crop::State& state : crop.states) {
        SoftwareRasteriser rasteriser(state.mesh, 0);
        rasteriser.cullBelowGround();
        sheet.atlas.paste(applyLighting(rasteriser.render(axes, viewRect, tile)), sheet.cornerOf(index++));
    }
    return sheet;
}

/// The state that an endless loop would go back to, if `last` is the end of its unrolled passes.
const Crop::State* findLoopStart(const Crop& crop, const Crop::State& last, const StageGraph& stages) {
    if (last.stage.repeats != Stage::endless || !last.next.empty())
        return nullptr;
    const auto isCopyOf = [&](Stage copy, int id) {
        copy.id = id;
        copy.next = stages.find(id)->next;
        return copy == *stages.find(id);
    };
    for (const auto& [from, to] : stages.loopLinks()) {
        if (!isCopyOf(last.stage, from))
            continue;
        for (const Crop::State* state = &last; state->parent; state = &crop.states[*state->parent])
            if (isCopyOf(state->stage, to))
                return state;
    }
    return nullptr;
}

/// `folder` is empty, or ends in a slash.
void addCrop(ExportJob& job, Kit& kit, std::size_t plant, const std::string& folder) {
    const Species& species = job.project.species[0];
    job.beginPhase((static_cast<double>(plant) + 0.7) / static_cast<double>(job.project.plants.size()));
    std::optional<Crop> grown;
    job.runForSpecies(species, [&] {
        grown.emplace(job, species, PlantSpec(job.project.plants[plant].withoutKeptRun(), job.project),
                      ClipOptions{.species = species.name,
                                  .maxTargets = static_cast<std::size_t>(job.preset.keys),
                                  .alwaysHideable = true,
                                  .reporter = job.subReporter(0, 1)});
    });
    const Crop& crop = *grown;
    job.reportProgress(1, "Rendering sprites");
    const SpriteSheet sheet = renderSpriteSheet(crop);
    Json graph = {{"name", species.name},
                  {"start", crop.states[0].id},
                  {"sprites",
                   {{"size", {sheet.tile.x, sheet.tile.y}},
                    {"pivot", {sheet.pivot.x, sheet.pivot.y}},
                    {"pixelsPerMetre", roundForJson(sheet.pixelsPerMetre)}}}};
    ExportScene stageMeshes;
    ExportScene clips;
    for (std::size_t index = 0; const Crop::State& state : crop.states) {
        ExportMesh mesh = toStillMesh(species.name, state.mesh);
        const bool isVisible = mesh.triangles() > 0;
        job.summary.triangles = std::max(job.summary.triangles, mesh.triangles());
        const float height = isVisible ? mesh.bounds().max.y : 0;
        mesh.name = state.id;
        if (isVisible)
            stageMeshes.push_back({state.id, std::make_shared<const ExportMesh>(std::move(mesh))});
        const std::string animation = "To " + state.id;
        for (std::size_t track = 0; const MorphClip& clip : state.clips)
            clips.push_back({clip.mesh->name, clip.mesh, {}, clip.hiddenBlend(), {{animation, state.tracks[track++]}}});
        Json next = Json::array();
        for (const std::size_t child : state.next)
            next.push_back(crop.states[child].id);
        const glm::ivec2 corner = sheet.cornerOf(index++);
        graph["stages"].push_back({{"id", state.id},
                                   {"name", state.stage.name},
                                   {"care", state.care},
                                   {"age", roundForJson(state.age)},
                                   {"height", roundForJson(height)},
                                   {"mesh", isVisible ? Json(state.id) : Json()},
                                   {"sprite", {corner.x, corner.y}},
                                   {"next", next}});
        if (state.stage.kind == StageKind::Wait && state.stage.until == WaitEnd::Signal)
            graph["stages"].back()["signal"] = state.stage.signal;
        if (const Crop::State* start = findLoopStart(crop, state, species.stages))
            graph["stages"].back()["loop"] = start->id;
        graph["links"].push_back({{"from", state.parent ? Json(crop.states[*state.parent].id) : Json()},
                                  {"to", state.id},
                                  {"clip", state.clips.empty() ? Json() : Json(animation)},
                                  {"seconds", state.stage.seconds}});
    }
    if (stageMeshes.empty())
        throwNothingToExport();
    job.reportProgress(1, "Writing");
    for (ExportScene* scene : {&stageMeshes, &clips})
        applyAtlas(*scene, species.name);
    kit.addGlb(folder + "stages.glb", stageMeshes);
    kit.addGlb(folder + "clips.glb", clips);
    kit.addImage(folder + "sprites.png", sheet.atlas);
    kit.addJson(folder + "crop.json", graph);
}

} // namespace

void exportCrop(ExportJob& job) {
    Kit kit(job);
    for (std::size_t plant = 0; plant < job.project.plants.size(); ++plant)
        addCrop(job, kit, plant, job.project.plants.size() > 1 ? fmt::format("{}/", plant + 1) : "");
    kit.addReadme();
    kit.finish();
}

} // namespace sward
