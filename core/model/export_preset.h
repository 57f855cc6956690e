#pragma once

#include "core/base/property.h"

#include <filesystem>
#include <optional>
#include <span>

namespace sward {

/// The order matters: `ExportPreset` tests ranges for glTF, meshes and timelapses.
enum class ExportFormat {
    Glb,
    Gltf,
    Obj,
    Runtime,
    Crop,
    Godot,
    Three,
    GameMaker,
    Unity,
    Unreal,
    Maps,
    Roots,
    Mp4,
    Webm,
    Gif,
    Frames
};
enum class ExportSubject { Scene, Grass, Plant };
enum class ExportPose { FullGrown, AtPlayhead, Growing };

/// The names, file extension and help text of an export format.
struct ExportFormatInfo {
    ExportFormat format;
    std::string_view key; ///< Used in project files and by `--for`.
    std::string_view title;
    std::string_view extension; ///< Empty if the format writes a folder.
    std::string_view help;
};

/// Indexed by `ExportFormat`.
std::span<const ExportFormatInfo> exportFormats();
std::optional<ExportFormat> formatOfFile(const std::filesystem::path& path);

inline constexpr int maxMorphTargets = 256;
inline constexpr int maxLods = 5;

/// Saved export settings.
struct ExportPreset {
    std::string name = "Export";
    ExportFormat format = ExportFormat::Glb;
    ExportSubject subject = ExportSubject::Scene;
    int species = 0; ///< Species id, for single-plant exports.
    int plant = 0;   ///< Id of the plant of that species. Without one, its first.
    ExportPose pose = ExportPose::FullGrown;
    bool ground = true;
    double budget = 2'000'000;
    bool instanced = false;
    int variants = 1;
    int lods = 1;
    bool impostor = false;
    bool atlas = false;
    bool compress = false;
    int keys = maxMorphTargets;
    bool split = false;
    bool transparent = false;
    std::string path; ///< Output path, relative to the project. Only the editor uses it, and shows it first.
    UnknownKeys unknown;

    const ExportFormatInfo& formatInfo() const { return exportFormats()[static_cast<std::size_t>(format)]; }
    bool isGltf() const { return format <= ExportFormat::Gltf; }
    bool isMesh() const { return format <= ExportFormat::Obj; }
    bool isTimelapse() const { return format >= ExportFormat::Mp4; }
    /// Whether the format holds one species with all its stages, whatever the subject and the age.
    bool isWholeSpecies() const { return format == ExportFormat::Crop || format == ExportFormat::Runtime; }
    bool isSinglePlant() const { return isWholeSpecies() || (subject == ExportSubject::Plant && !isGrassOnly()); }
    bool isGrassOnly() const {
        return format == ExportFormat::GameMaker || format == ExportFormat::Maps || format == ExportFormat::Roots;
    }
    /// Whether it is a kit for a 3D engine.
    bool isSceneKit() const {
        return format >= ExportFormat::Godot && format <= ExportFormat::Unreal && format != ExportFormat::GameMaker;
    }
    bool canAnimate() const { return isGltf() || isSceneKit(); }
    bool isAnimated() const { return pose == ExportPose::Growing && canAnimate(); }

    static const PropertyTable<ExportPreset>& properties();
    bool operator==(const ExportPreset&) const = default;
};

} // namespace sward
