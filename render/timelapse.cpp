#include "render/timelapse.h"

#include "core/base/parallel.h"
#include "core/export/video_encoder.h"
#include "core/files/file_names.h"
#include "core/files/files.h"
#include "core/files/image/png.h"
#include "render/gl/headless_context.h"
#include "render/renderer.h"

#include <fmt/format.h>

namespace sward {
namespace {

/// Renders finished frames in its own headless context.
class OffscreenRenderer {
public:
    OffscreenRenderer() : context_(orThrow(gl::openHeadlessContext())), renderer_(orThrow(Renderer::create())) {}

    Image render(const ShotSequence::ShotFrame& frame, DisplayOptions display, const std::stop_token& stop,
                 const std::function<void(double)>& onProgress = {}) {
        // Jitter would only blur one-pixel lines.
        const int side = display.style >= RenderStyle::Wireframe ? 1 : frame.scene.project->shot.supersampling;
        // More samples resolve finer geometry.
        const float detail = side > 1 ? 1.4F : 1;
        const Quality quality{.jitteredFrames = side * side,
                              .grassSpacing = Quality().grassSpacing / detail,
                              .bladeDetail = detail,
                              .plantDetail = detail};
        display.scaleFigure = frame.scaleFigure;
        renderer_->setPassCallback([stop](std::string_view /*pass*/) { throwIfStopped(stop); });
        std::function<void(Image)> onJitteredFrame;
        if (onProgress)
            onJitteredFrame = [&, done = 0.0](const Image& /*soFar*/) mutable {
                onProgress(++done / quality.jitteredFrames);
            };
        return orThrow(renderer_->renderToImage(
            {.scene = frame.scene, .view = frame.view, .quality = quality, .display = display}, onJitteredFrame));
    }

private:
    std::shared_ptr<void> context_;
    std::unique_ptr<Renderer> renderer_;
};

} // namespace

DisplayOptions displayOptionsFor(const ExportPreset& preset, const std::filesystem::path& path, bool alone) {
    const bool transparent = preset.transparent && formatOfFile(path) != ExportFormat::Mp4;
    return {.ground = preset.ground && !(alone && transparent), .transparent = transparent};
}

Result<> renderStill(ShotSequence& sequence, std::optional<double> time, const std::filesystem::path& path,
                     const DisplayOptions& display, const InputFiles& inputs, const std::stop_token& stop,
                     const std::function<void(double)>& onProgress) {
    return catchErrors([&] {
        orThrow(inputs.checkOutput(path));
        orThrow(writeFile(path, orThrow(encodePng(OffscreenRenderer().render(sequence.stillFrame(time), display, stop,
                                                                             onProgress)))));
    });
}

Result<ExportSummary> renderTimelapse(ShotSequence& sequence, const std::filesystem::path& path,
                                      const TimelapseOptions& options) {
    return catchErrors([&] {
        const std::int64_t frames = sequence.frameCount();
        auto [first, last] = options.frames.value_or(std::pair<std::int64_t, std::int64_t>(0, frames - 1));
        if (first >= frames)
            throw Error(fmt::format("there is no frame {}; the timelapse has frames 0 to {}", first, frames - 1));
        last = std::min(last, frames - 1);

        ExportSummary summary;
        const ProgressReporter reporter{options.reporter.progress, [&](const std::string& text) {
                                            options.reporter.warning(summary.warnings.emplace_back(text));
                                        }};
        FileSet files(options.inputs);
        std::optional<VideoEncoder> video;
        if (const ExportFormat format = formatOfFile(path).value_or(ExportFormat::Frames);
            format != ExportFormat::Frames)
            video.emplace(files, path,
                          VideoSettings{format, sequence.size(), sequence.shot().fps, last - first + 1,
                                        options.display.transparent},
                          reporter);
        else
            files.makeFolder(path.parent_path());

        OffscreenRenderer renderer;
        for (std::int64_t frame = first; frame <= last; ++frame) {
            throwIfStopped(options.stop);
            reporter.progress(static_cast<double>(frame - first) / static_cast<double>(last - first + 1),
                              fmt::format("Frame {} of {}", frame - first + 1, last - first + 1));
            const Image image = renderer.render(sequence.frame(frame), options.display, options.stop);
            if (video)
                video->add(image);
            else
                files.add(expandNumberPattern(path, frame).value_or(path), orThrow(encodePng(image)));
        }
        reporter.progress(1, "Writing");
        summary.bytes = video ? video->finish(options.stop) : files.bytes();
        summary.files = files.count();
        throwIfStopped(options.stop);
        files.commit();
        return summary;
    });
}

} // namespace sward
