#pragma once

#include "core/base/diagnostic.h"
#include "core/look/finish.h"
#include "core/lsystem/program.h"
#include "core/model/level.h"

#include <filesystem>

namespace sward {

/// Tells whether a file has changed. One that is missing has a stamp too.
struct FileStamp {
    std::filesystem::path path;
    std::filesystem::file_time_type written;
    std::uintmax_t bytes = 0;

    static FileStamp of(const std::filesystem::path& path);
    bool operator==(const FileStamp&) const = default;
};

/// The images and meshes that rules name. What cannot be read has a warning, and a placeholder stands for it.
struct LinkedLooks {
    std::map<std::string, std::shared_ptr<const Image>> pictures;
    std::map<std::string, std::shared_ptr<const Level>> meshes;
    std::vector<FileStamp> stamps;
    Diagnostics warnings;

    /// `folder` is what the paths are relative to.
    static LinkedLooks read(const lsys::Program& program, const std::filesystem::path& folder);

    /// Null if it is missing.
    std::shared_ptr<const Image> picture(const std::string& path) const;
    std::shared_ptr<const Level> mesh(const std::string& path) const;
};

struct RuleLink {
    TextRange range; ///< With its quotes.
    std::string path;
    bool isMesh;
};

/// In the order of the text.
std::vector<RuleLink> linksOf(const lsys::Program& program);

} // namespace sward
