#include "core/model/export_preset.h"

#include "core/base/text.h"
#include "core/model/species.h"

#include <algorithm>

namespace sward {
namespace {

std::vector<std::string_view> formatNames(std::string_view ExportFormatInfo::*name) {
    std::vector<std::string_view> names;
    std::ranges::transform(exportFormats(), std::back_inserter(names), name);
    return names;
}

bool isPlantMesh(const ExportPreset& preset) {
    return preset.isMesh() && preset.isSinglePlant();
}

bool hasKeyframes(const ExportPreset& preset) {
    return preset.format == ExportFormat::Crop || preset.isAnimated();
}

} // namespace

std::span<const ExportFormatInfo> exportFormats() {
    using enum ExportFormat;
    static constexpr auto formats = std::to_array<ExportFormatInfo>({
        {Glb, "glb", "Binary glTF", ".glb", "One file for any engine, with textures and optional growth animation."},
        {Gltf, "gltf", "Text glTF", ".gltf", "glTF as JSON text, with all data embedded."},
        {Obj, "obj", "OBJ", ".obj", "Static meshes, with an .mtl file and textures beside them."},
        {Runtime, "plant", "Runtime species", ".plant",
         "A species with its rules and stages, for a game to grow, water and cut with the Sward runtime."},
        {Crop, "crop", "Growth stages kit", "",
         "A plant's whole stage graph: a mesh and a sprite for each stage, and an animation clip for each link."},
        {Godot, "godot", "Godot 4 kit", "",
         "Scenes with wind, trampling and plants that scripts can water and prune. Includes a demo."},
        {Three, "three", "three.js kit", "",
         "An ES module with grass, wind, trampling, LODs and growth. Includes a demo page."},
        {GameMaker, "gamemaker", "GameMaker kit", "",
         "Top-down grass as a vertex buffer, with its atlas, script and shader."},
        {Unity, "unity", "Unity kit", "",
         "Terrain maps, meshes, and a package with URP shaders that builds the scene."},
        {Unreal, "unreal", "Unreal kit", "",
         "Landscape maps, meshes, and a script that builds the materials and places the plants."},
        {Maps, "maps", "Grass maps", "",
         "Density, height, lean and tint maps for each layer, a terrain height map and the wind loop."},
        {Roots, "roots", "Grass roots", ".csv", "A CSV file with one row for each grass root."},
        {Mp4, "mp4", "Timelapse, MP4", ".mp4", "The shot as H.264 video. Requires ffmpeg."},
        {Webm, "webm", "Timelapse, WebM", ".webm", "The shot as VP9 video. Requires ffmpeg."},
        {Gif, "gif", "Timelapse, GIF", ".gif", "The shot as a 256-colour animation. Requires ffmpeg."},
        {Frames, "frames", "Timelapse, PNG frames", ".png", "The shot as a numbered image sequence."},
    });
    return formats;
}

std::optional<ExportFormat> formatOfFile(const std::filesystem::path& path) {
    for (const ExportFormatInfo& info : exportFormats())
        if (!info.extension.empty() && info.extension == lowerCase(path.extension().string()))
            return info.format;
    return std::nullopt;
}

const PropertyTable<ExportPreset>& ExportPreset::properties() {
    using Preset = ExportPreset;
    using enum ExportFormat;
    static const PropertyTable<Preset> table{
        {"name", &Preset::name, {.label = "Name", .tooltip = "The preset's name, in the list and for --preset."}},
        {"format",
         &Preset::format,
         {.label = "Format",
          .choices = formatNames(&ExportFormatInfo::key),
          .choiceLabels = formatNames(&ExportFormatInfo::title),
          .tooltip = "The file format or engine kit to export."}},
        {"subject",
         &Preset::subject,
         {.label = "Export",
          .choices = {"scene", "grass", "plant"},
          .tooltip = "The whole scene, only the grass, or one plant at the origin."},
         [](const Preset& p) { return !p.isWholeSpecies() && !p.isGrassOnly(); }},
        {"pose",
         &Preset::pose,
         {.label = "Age",
          .choices = {"full-grown", "as at the playhead", "growing"},
          .choiceLabels = {"Fully grown", "Current frame", "Growth animation"},
          .tooltip = "Only glTF and the kits for 3D engines support growth animation."},
         [](const Preset& p) {
             return !p.isWholeSpecies() && p.format != Maps && p.format != Roots && !p.isTimelapse();
         }},
        {"ground",
         &Preset::ground,
         {.label = "Include ground",
          .tooltip = "Exports the ground mesh. Grass and plants keep their positions either way."},
         [](const Preset& p) { return p.format != Roots && (!p.isSinglePlant() || p.isTimelapse()); }},
        {"budget",
         &Preset::budget,
         {.label = "Triangle budget",
          .range = {0, 5e7},
          .step = 100'000,
          .tooltip = "Grass and plants are simplified until the scene fits this many triangles, at 50 bytes each. "
                     "0 means no limit."},
         [](const Preset& p) { return !p.isSinglePlant() && p.format != Roots && !p.isTimelapse(); }},
        {"instanced",
         &Preset::instanced,
         {.label = "Instanced grass",
          .tooltip = "Gives a much smaller file, but Godot and older versions of Blender ignore the instances."},
         [](const Preset& p) { return p.isGltf() && !p.isSinglePlant(); }},
        {"variants",
         &Preset::variants,
         {.label = "Variants",
          .range = {1, 1000},
          .tooltip = "The number of plants to export, each with its own seed."},
         [](const Preset& p) { return p.isSinglePlant() && !p.isTimelapse() && p.format != Runtime; }},
        {"lods",
         &Preset::lods,
         {.label = "LODs",
          .range = {1, maxLods},
          .tooltip = "The number of LODs. Each has fewer sides on its stems, and fewer, larger leaves."},
         isPlantMesh},
        {"impostor",
         &Preset::impostor,
         {.label = "Impostor", .tooltip = "Adds a billboard cross of three quads as the last LOD."},
         isPlantMesh},
        {"atlas",
         &Preset::atlas,
         {.label = "Texture atlas",
          .tooltip = "Merges each plant's materials into at most two: bark, and one foliage atlas.",
          .sparse = true},
         [](const Preset& p) { return p.isGltf(); }},
        {"compress",
         &Preset::compress,
         {.label = "Compress",
          .tooltip = "Uses EXT_meshopt_compression, which three.js reads and Godot does not.",
          .sparse = true},
         [](const Preset& p) { return p.isGltf(); }},
        {"keys",
         &Preset::keys,
         {.label = "Max keyframes",
          .range = {2, maxMorphTargets},
          .tooltip = "The maximum number of keyframes in a mesh. Only those needed are used, at least one per step."},
         hasKeyframes},
        {"split",
         &Preset::split,
         {.label = "One mesh per step",
          .tooltip = "Gives a smaller file for a large tree, since each mesh has only the geometry of its step."},
         [](const Preset& p) { return p.isGltf() && p.isAnimated(); }},
        {"transparent",
         &Preset::transparent,
         {.label = "Transparent", .tooltip = "Renders a transparent background instead of the sky."},
         [](const Preset& p) { return p.isTimelapse() && p.format != Mp4; }},
        {"plant",
         &Preset::plant,
         {.range = {0, Plant::maxId},
          .tooltip =
              "The id of the one plant that is exported. Default: the first of its species, without its size or site.",
          .sparse = true}},
        {"path", &Preset::path, {.tooltip = "The editor's output path, relative to the project."}},
    };
    return table;
}

} // namespace sward
