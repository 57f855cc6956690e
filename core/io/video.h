#pragma once

#include "core/base/image.h"
#include "core/base/reporter.h"
#include "core/io/file_set.h"
#include "core/model/export_preset.h"

#include <sys/types.h>

#include <cstdio>
#include <memory>
#include <stop_token>

namespace sward {

struct VideoSettings {
    ExportFormat format;
    glm::ivec2 size;
    double fps;
    std::int64_t frames;
    bool transparent;
};

/// Hands frames to the program `ffmpeg`, which is stopped if this is destroyed before `finish`. Throws a `Fault`.
class VideoEncoder {
public:
    VideoEncoder(FileSet& files, std::filesystem::path path, const VideoSettings& settings, const Reporter& reporter);
    ~VideoEncoder();
    VideoEncoder(const VideoEncoder&) = delete;
    VideoEncoder& operator=(const VideoEncoder&) = delete;

    void add(const Image& frame);
    /// Returns the size of the file.
    std::uint64_t finish(const std::stop_token& stop);

private:
    /// Waits for it to end, and tells whether it did so well.
    bool succeeds(const std::stop_token& stop);
    [[noreturn]] void throwFailure() const;

    std::filesystem::path path_;
    std::filesystem::path temporary_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> complaints_;
    int input_ = -1;
    pid_t process_ = 0;
};

} // namespace sward
