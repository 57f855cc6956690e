#include "core/export/video_encoder.h"

#include "core/base/result.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <thread>

namespace sward {
namespace {

bool isOdd(glm::ivec2 size) {
    return size.x % 2 != 0 || size.y % 2 != 0;
}

std::string encoderOptions(const VideoSettings& settings) {
    // Tag the colour space, or ffmpeg and players use different YUV conversion matrices.
    const std::string colours = "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int "
                                "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
    if (settings.format == ExportFormat::Mp4)
        return fmt::format("{} -c:v libx264 -crf 16 -pix_fmt {} -movflags +faststart -f mp4", colours,
                           isOdd(settings.size) ? "yuv444p" : "yuv420p");
    if (settings.format == ExportFormat::Webm)
        return fmt::format("{} -c:v libvpx-vp9 -crf 12 -b:v 0 -row-mt 1 -cpu-used 3 -pix_fmt {} -f webm", colours,
                           settings.transparent ? "yuva420p" : "yuv420p");
    // A global palette avoids flicker, but ffmpeg must buffer every frame to compute it.
    const bool fitsInMemory = settings.frames * settings.size.x * settings.size.y < 250'000'000;
    return fmt::format(
        "-vf split[a][b];[a]palettegen=stats_mode={}[p];[b][p]paletteuse=dither=bayer:bayer_scale=4:new={} -f gif",
        fitsInMemory ? "full" : "single", fitsInMemory ? 0 : 1);
}

ChildProcess startFfmpeg(const VideoSettings& settings, const std::filesystem::path& temporary,
                         const std::filesystem::path& path) {
    const std::string command = fmt::format(
        "ffmpeg -v error -xerror -y -f rawvideo -pixel_format rgba -video_size {}x{} -framerate {} -i pipe:0 {}",
        settings.size.x, settings.size.y, settings.fps, encoderOptions(settings));
    const std::vector<std::string_view> parts = split(command, ' ');
    std::vector<std::string> words(parts.begin(), parts.end());
    // The prefix stops ffmpeg from parsing the name as an option or a URL.
    words.push_back("file:" + temporary.string());
    try {
        return ChildProcess(std::move(words));
    } catch (const std::system_error& error) {
        throw Error(error.code() == std::errc::no_such_file_or_directory
                        ? "video needs the program ffmpeg, which was not found; install it (on Debian: apt install "
                          "ffmpeg; on Windows: put ffmpeg.exe beside sward.exe), or render PNG frames"
                        : "cannot start ffmpeg: " + error.code().message(),
                    {path.string()});
    }
}

} // namespace

VideoEncoder::VideoEncoder(FileSet& files, std::filesystem::path path, const VideoSettings& settings,
                           const ProgressReporter& reporter)
    : path_(std::move(path)), temporary_(files.reserve(path_)), ffmpeg_(startFfmpeg(settings, temporary_, path_)) {
    if (settings.format == ExportFormat::Mp4 && isOdd(settings.size))
        reporter.warning(
            "An MP4 with an odd width or height uses 4:4:4 colour, which some players cannot show; use even sizes.");
    if (settings.format == ExportFormat::Gif && settings.fps > 50)
        reporter.warning("Browsers play a GIF of more than 50 frames per second too slowly.");
}

void VideoEncoder::add(const Image& frame) {
    if (!ffmpeg_.write(std::as_bytes(std::span(frame.values)))) {
        waitForExit({});
        throwFailure();
    }
}

std::uint64_t VideoEncoder::finish(const std::stop_token& stop) {
    // ffmpeg can exit with 0 after a failed write, but it always logs an error then.
    if (!waitForExit(stop) || !ffmpeg_.errorOutput(1).empty())
        throwFailure();
    std::error_code unknown;
    const std::uint64_t bytes = std::filesystem::file_size(temporary_, unknown);
    return unknown ? 0 : bytes;
}

bool VideoEncoder::waitForExit(const std::stop_token& stop) {
    ffmpeg_.closeInput();
    while (!ffmpeg_.hasSucceeded().has_value()) {
        throwIfStopped(stop);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return ffmpeg_.hasSucceeded() == true;
}

void VideoEncoder::throwFailure() const {
    const std::string text = ffmpeg_.errorOutput(400);
    throw Error("ffmpeg could not write this file: " +
                    (text.empty() ? "it exited with no error message" : text.substr(0, text.find_first_of("\r\n"))),
                {path_.string()});
}

} // namespace sward
