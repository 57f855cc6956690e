#pragma once

#include "core/export/exporter.h"

namespace sward::ui {

/// An export preset resolved against a copy of the project and the editor's state. It can run on any thread.
struct ExportJob {
    Project project;
    ExportOptions options;

    ExportJob(const Project& source, const ExportPreset& preset, double playhead);

    Result<ExportSummary> run(const std::filesystem::path& path, const ProgressReporter& reporter,
                              const std::stop_token& stop) const;
    /// The result of a dry run.
    struct Estimate {
        std::string headline;
        std::vector<std::string> notes;
        std::vector<LodSummary> lods;
    };

    Result<Estimate> estimate(const std::stop_token& stop) const;
};

} // namespace sward::ui
