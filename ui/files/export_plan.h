#pragma once

#include "core/io/export/exporter.h"

namespace sward::ui {

/// A preset, settled against the project as the window shows it. It can be carried out on any thread.
struct ExportPlan {
    Project project;
    ExportOptions options;

    /// One plant is exported as it is shown: `selected` if that is of the species, and else the first that is.
    ExportPlan(const Project& source, const ExportPreset& preset, const Plant& selected, double playhead);

    Result<ExportSummary> run(const std::filesystem::path& path, const Reporter& reporter,
                              const std::stop_token& stop) const;
    /// What it would come to, in a line, and then its remarks.
    Result<std::vector<std::string>> estimate(const std::stop_token& stop) const;
};

} // namespace sward::ui
