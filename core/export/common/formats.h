#pragma once

#include "core/export/common/export_job.h"

namespace sward {

// One exporter per format. Each adds its files to `job.files`.

void exportMeshes(ExportJob& job);
void exportRoots(ExportJob& job);
void exportCrop(ExportJob& job);
void exportGodot(ExportJob& job);
void exportThree(ExportJob& job);
void exportGameMaker(ExportJob& job);
void exportUnity(ExportJob& job);
void exportUnreal(ExportJob& job);
void exportMaps(ExportJob& job);

struct GltfOptions {
    bool isBinary = true; ///< `.glb`, or else `.gltf` with embedded data.
    bool compresses = false;
    bool isForKitShaders = false; ///< Colours are Sward's own, not adjusted to glTF's transmission.
};

/// The colours of a `GrowingPlant` are divided by this in glTF, where they may not exceed 1.
inline constexpr float maxColourGain = 8;

/// Frees each mesh once it is encoded, unless the caller shares it. Throws `Error` if a limit is exceeded.
std::string encodeGltf(ExportJob& job, ExportScene scene, GltfOptions options);
/// The same as a file, in about half the memory.
void addGltf(ExportJob& job, const std::filesystem::path& path, ExportScene scene, GltfOptions options);

/// Estimate, including the triangle's vertices.
inline constexpr std::uint64_t objBytesPerTriangle = 130;

/// Adds a Wavefront OBJ file, with its `.mtl` and textures beside it under unused names. Throws `Error`.
void addObj(ExportJob& job, const std::filesystem::path& path, const ExportScene& scene);

} // namespace sward
