#pragma once

#include "core/assets/external_assets.h"

#include <filesystem>

namespace sward {

// Process-wide caches of what rules refer to, since every slider movement recreates the plant model.

/// A file's modification time and size, for detecting changes. A missing file has a stamp too.
struct FileStamp {
    std::filesystem::path path;
    std::chrono::nanoseconds written{};
    std::uintmax_t bytes = 0;

    static FileStamp of(const std::filesystem::path& path);
    bool operator==(const FileStamp&) const = default;
};

const std::shared_ptr<TextureCache>& sharedTextureCache();

/// Loads the images and meshes of `program`, relative to `folder`. An unreadable file adds a warning.
/// `stamps` receives the state of each file, missing ones too.
ExternalAssets loadExternalAssets(const lsys::Program& program, const std::filesystem::path& folder,
                                  Diagnostics& warnings, std::vector<FileStamp>* stamps = nullptr);

} // namespace sward
