#include "ui/panes/files/export_job.h"

#include "core/base/text.h"
#include "render/timelapse.h"

#include <fmt/format.h>

namespace sward::ui {
namespace {

ShotSequence makeShotSequence(const ExportJob& job, const std::stop_token& stop) {
    return {job.project,
            {.growth = {.budget = {.stop = stop}},
             .locateError = job.options.locateError,
             .isSinglePlant = job.options.preset.isSinglePlant()}};
}

} // namespace

ExportJob::ExportJob(const Project& source, const ExportPreset& preset, double playhead)
    : project(source), options{preset} {
    options.locateError = [](Diagnostic diagnostic, const Species& species) {
        diagnostic.location.file = species.name;
        return diagnostic;
    };
    if (preset.isSinglePlant()) {
        project = isolatePlantOfPreset(source, preset);
        options.preset.ground = preset.ground && preset.isTimelapse();
        playhead = plantOfPreset(source, preset).localTime(playhead);
    } else if (preset.subject == ExportSubject::Grass) {
        project = isolateGrass(source);
    }
    if (preset.pose == ExportPose::AtPlayhead)
        options.time = playhead;
}

Result<ExportSummary> ExportJob::run(const std::filesystem::path& path, const ProgressReporter& reporter,
                                     const std::stop_token& stop) const {
    if (options.preset.isTimelapse())
        return catchErrors([&] {
            ShotSequence sequence = makeShotSequence(*this, stop);
            return orThrow(renderTimelapse(sequence, path,
                                           {displayOptionsFor(options.preset, path, options.preset.isSinglePlant()),
                                            {},
                                            reporter,
                                            stop,
                                            options.inputs}));
        });
    ExportOptions jobOptions = options;
    jobOptions.reporter = reporter;
    jobOptions.growth.budget.stop = stop;
    return exportProject(project, path, jobOptions);
}

Result<ExportJob::Estimate> ExportJob::estimate(const std::stop_token& stop) const {
    return catchErrors([&]() -> Estimate {
        if (options.preset.isTimelapse()) {
            const ShotSequence sequence = makeShotSequence(*this, stop);
            return {fmt::format("{} of {} × {}  ·  {:.3g} s",
                                formatCount(static_cast<std::uint64_t>(sequence.frameCount()), "frame"),
                                sequence.size().x, sequence.size().y,
                                static_cast<double>(sequence.frameCount()) / sequence.shot().fps)};
        }
        ExportOptions jobOptions = options;
        jobOptions.growth.budget.stop = stop;
        const ExportSummary summary = orThrow(estimateExport(project, jobOptions));
        const char* counted = options.preset.isSceneKit() ? " in view  ·  " : "  ·  ";
        return {(summary.triangles > 0 ? formatCount(summary.triangles, "triangle") + counted : "") +
                    formatBytes(summary.bytes) + (summary.files > 1 ? " in " + formatCount(summary.files, "file") : ""),
                summary.warnings, summary.lods};
    });
}

} // namespace sward::ui
