#pragma once

#include "core/files/json_text.h"
#include "core/model/project.h"

namespace sward {

inline constexpr int projectVersion = 2;

/// Indexed by `LayerKind`.
inline constexpr std::array<std::string_view, 3> layerKeys{"grass", "materials", "scatter"};
/// Indexed by `AreaKind`.
inline constexpr std::array<std::string_view, 3> areaKeys{"rect", "circle", "polygon"};
/// Indexed by `PaintChannel`.
inline constexpr std::array<std::string_view, ChannelCount> channelKeys{
    "painted", "erased", "taller", "leanX", "leanZ", "tintRed", "tintGreen", "tintBlue", "tintAmount"};

/// Reports every error with its JSON path. Does not read linked files: see project_file.h.
Checked<Project> projectFromJson(std::string_view text);

std::string projectToJson(const Project& project);

/// Generates the project file's JSON Schema (draft 7) from the property tables.
std::string projectSchema();

// Migration of project files from version 1 to version 2.

/// Call after reading. Each plant gets the seed that it displayed and its outliner number as its id, and is marked as
/// scattered if a path hid it or a planting tool created it. An obstacle that was scaled to compensate for its file's
/// units keeps its size.
void migrateFromVersion1(Project& project);

// Run-length encoding of a paint tile: two hex digits per texel, in space-separated groups. `ff*120` is a run.

std::string encodeTile(const PaintTile& tile);

/// Returns nullopt unless the text has exactly one tile's texels.
std::optional<PaintTile> decodePaintTile(std::string_view text);

// Delta and run-length encoding of a sculpt tile: space-separated differences between samples. `0*64` is a run.

std::string encodeTile(const SculptTile& tile);
std::optional<SculptTile> decodeSculptTile(std::string_view text);

} // namespace sward
