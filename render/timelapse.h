#pragma once

#include "core/export/exporter.h"
#include "core/scene/shot_sequence.h"
#include "render/frame/frame.h"

namespace sward {

// These functions create their own OpenGL context, run on any thread, and write either all of their files or none.

/// Options for `renderTimelapse`.
struct TimelapseOptions {
    DisplayOptions display;
    std::optional<std::pair<std::int64_t, std::int64_t>> frames; ///< Inclusive range; all frames if unset.
    ProgressReporter reporter;
    std::stop_token stop;
    InputFiles inputs;
};

/// A single plant (`alone`) on a transparent background is drawn without ground.
DisplayOptions displayOptionsFor(const ExportPreset& preset, const std::filesystem::path& path, bool alone);

Result<> renderStill(ShotSequence& sequence, std::optional<double> time, const std::filesystem::path& path,
                     const DisplayOptions& display, const InputFiles& inputs, const std::stop_token& stop,
                     const std::function<void(double)>& onProgress = {});

/// The extension of `path` selects the format. For PNG frames, `path` needs a `%d` for the frame number.
Result<ExportSummary> renderTimelapse(ShotSequence& sequence, const std::filesystem::path& path,
                                      const TimelapseOptions& options);

} // namespace sward
