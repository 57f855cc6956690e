#pragma once

#include "core/assets/image.h"
#include "core/base/progress_reporter.h"
#include "core/files/file_set.h"
#include "core/model/export_preset.h"
#include "core/system/process.h"

#include <stop_token>

namespace sward {

/// The format, frame size and timing of a video to encode.
struct VideoSettings {
    ExportFormat format;
    glm::ivec2 size;
    double fps;
    std::int64_t frames;
    bool transparent;
};

/// Streams frames to an `ffmpeg` child process, which is killed if this is destroyed before `finish`. Throws `Error`.
class VideoEncoder {
public:
    VideoEncoder(FileSet& files, std::filesystem::path path, const VideoSettings& settings,
                 const ProgressReporter& reporter);

    void add(const Image& frame);
    /// Returns the file size in bytes.
    std::uint64_t finish(const std::stop_token& stop);

private:
    /// Closes ffmpeg's input and waits for it to exit. Returns true on success.
    bool waitForExit(const std::stop_token& stop);
    [[noreturn]] void throwFailure() const;

    std::filesystem::path path_;
    std::filesystem::path temporary_;
    ChildProcess ffmpeg_;
};

} // namespace sward
