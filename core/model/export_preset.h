#pragma once

#include "core/model/property.h"

#include <filesystem>
#include <optional>
#include <span>

namespace sward {

enum class ExportFormat { Glb, Gltf, Obj, Crop, Godot, GameMaker, Unity, Unreal, Maps, Roots, Mp4, Webm, Gif, Frames };
enum class ExportSubject { Scene, Grass, Plant };
enum class ExportPose { FullGrown, AtPlayhead, Growing };

struct ExportKind {
    ExportFormat format;
    std::string_view key; ///< In project files, and after `--for`.
    std::string_view title;
    std::string_view extension; ///< Empty for one that fills a folder.
    std::string_view help;
};

/// In the order of `ExportFormat`.
std::span<const ExportKind> exportKinds();
std::optional<ExportFormat> formatOfFile(const std::filesystem::path& path);

inline constexpr int mostMorphTargets = 256;
inline constexpr int mostLevelsOfDetail = 5;

/// What is exported, and how.
struct ExportPreset {
    std::string name = "Export";
    ExportFormat format = ExportFormat::Glb;
    ExportSubject subject = ExportSubject::Scene;
    int species = 0; ///< The id of the plant's species.
    ExportPose pose = ExportPose::FullGrown;
    bool ground = true;
    double budget = 2'000'000;
    bool instanced = false;
    int variants = 1;
    int lods = 1;
    bool impostor = false;
    int keys = mostMorphTargets;
    bool split = false;
    bool transparent = false;
    std::string path; ///< Relative to the project. Only the window uses it, and shows it first.
    UnknownKeys unknown;

    const ExportKind& kind() const { return exportKinds()[static_cast<std::size_t>(format)]; }
    bool isGltf() const { return format <= ExportFormat::Gltf; }
    bool isMesh() const { return format <= ExportFormat::Obj; }
    bool isFilm() const { return format >= ExportFormat::Mp4; }
    bool isOnePlant() const {
        return format == ExportFormat::Crop || (subject == ExportSubject::Plant && !isGrassOnly());
    }
    bool isGrassOnly() const {
        return format == ExportFormat::GameMaker || format == ExportFormat::Maps || format == ExportFormat::Roots;
    }
    bool canGrow() const { return isGltf() || format == ExportFormat::Godot; }
    bool grows() const { return pose == ExportPose::Growing && canGrow(); }

    static const PropertyTable<ExportPreset>& properties();
    bool operator==(const ExportPreset&) const = default;
};

} // namespace sward
