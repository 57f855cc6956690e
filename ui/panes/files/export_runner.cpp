#include "ui/panes/files/export_runner.h"

#include "core/base/text.h"
#include "core/edit/project_edits.h"
#include "render/timelapse.h"
#include "ui/panes/files/export_dialog.h"
#include "ui/panes/files/export_job.h"
#include "ui/panes/files/kit_folders.h"
#include "ui/util/dialogs.h"
#include "ui/util/qt_text.h"

#include <QDir>
#include <QElapsedTimer>

namespace sward::ui {
namespace {

QString summariseNotes(const std::vector<std::string>& notes) {
    if (notes.size() > 1)
        return QString("See the Export dialog for %1 notes.").arg(notes.size());
    return notes.empty() ? "" : toQt(notes[0]);
}

} // namespace

ExportRunner::ExportRunner(Workspace& workspace, const ProjectFiles& files, QWidget& window)
    : workspace_(workspace), files_(files), window_(window) {
    connect(&workspace.document, &Document::opened, this, [this] { lastPreset_.reset(); });
}

void ExportRunner::showDialog(bool isTimelapse) {
    Document& document = workspace_.document;
    std::vector<ExportPreset> presets = document.project()->exports;
    const auto matches = [&](const ExportPreset& preset) { return !isTimelapse || preset.isTimelapse(); };
    auto chosen = std::ranges::find_if(
        presets, [&](const ExportPreset& preset) { return matches(preset) && preset.name == lastPreset_; });
    chosen = chosen != presets.end() ? chosen : std::ranges::find_if(presets, matches);
    const auto current = static_cast<std::size_t>(chosen - presets.begin());
    if (chosen == presets.end()) {
        ExportPreset added{.format = isTimelapse                ? ExportFormat::Mp4
                                     : document.project()->room ? ExportFormat::GameMaker
                                                                : ExportFormat::Glb};
        added.name = uniqueName(presets, defaultPresetName(added, *document.project()));
        presets.push_back(added);
    }

    ExportDialog dialog(window_, workspace_, presets, current, files_.folder());
    const int answer = dialog.exec();
    if (answer == QDialog::Rejected)
        return;
    document.edit("Change export presets", [&](Project& project) {
        project.exports = dialog.presets();
        project.shot = dialog.shot();
    });
    if (answer == QDialog::Accepted)
        start(dialog.presets()[dialog.current()]);
}

// A path loaded from the project file is always shown to the user before anything is written to it.
void ExportRunner::repeatLast() {
    const Project& project = *workspace_.document.project();
    const auto preset = std::ranges::find(project.exports, lastPreset_, &ExportPreset::name);
    if (preset == project.exports.end() || outputPathOf(*preset, project) != lastPath_ ||
        (preset->isSinglePlant() && (!project.findSpecies(preset->species) ||
                                     (preset->plant != 0 && plantOfPreset(project, *preset).id != preset->plant))))
        showDialog();
    else
        start(*preset);
}

bool ExportRunner::confirmAbort() {
    return !isRunning() ||
           showChoiceBox(&window_, "problem",
                         "An export is still running. If you quit now, it is cancelled and nothing is written.",
                         {{QMessageBox::Cancel, "&Wait"}, {QMessageBox::Discard, "&Quit"}}) == QMessageBox::Discard;
}

void ExportRunner::start(const ExportPreset& preset) {
    const Document& document = workspace_.document;
    ExportJob job(*document.project(), preset, workspace_.playhead.time());
    job.options.inputs = files_.inputs();
    lastPreset_ = preset.name;
    lastPath_ = outputPathOf(preset, *document.project());
    if (preset.formatInfo().extension.empty())
        rememberKitSource(lastPath_, document.path());
    run(lastPath_, [job, path = lastPath_](const ProgressReporter& reporter, const std::stop_token& stop) {
        // If this fails, the export does, and names the cause.
        std::error_code ignored;
        create_directories(path.parent_path(), ignored);
        return job.run(path, reporter, stop);
    });
}

void ExportRunner::renderImage(const std::optional<Camera>& camera) {
    const QString chosen = askForSavePath(
        window_, "Render Image", lastImage_.isEmpty() ? QDir(files_.folder()).filePath("render.png") : lastImage_,
        "PNG images (*.png)", {".png"});
    if (chosen.isEmpty())
        return;
    Project project = *workspace_.document.project();
    if (camera && !project.room) {
        project.camera = camera;
        project.shot.keys.clear();
        project.shot.turns = 0;
    }
    const std::filesystem::path path = toPath(lastImage_ = chosen);
    const DisplayOptions display{workspace_.toolbox.view().style};
    run(path, [project, path, display, time = workspace_.playhead.time(),
               inputs = files_.inputs()](const ProgressReporter& reporter, const std::stop_token& stop) {
        return catchErrors([&] {
            ShotSequence sequence(project, {.growth = {.budget = {.stop = stop}}});
            orThrow(renderStill(sequence, time, path, display, inputs, stop,
                                [&](double fraction) { reporter.progress(fraction, "Rendering"); }));
            ExportSummary summary;
            std::error_code ignored;
            summary.bytes = std::filesystem::file_size(path, ignored);
            return summary;
        });
    });
}

void ExportRunner::run(const std::filesystem::path& path, Work work) {
    cancel();
    stop_ = {};
    Q_EMIT workspace_.document.heavyWorkStarting();
    task_.start([this, path, work = std::move(work), stop = stop_](const std::stop_token& /*stop*/) {
        QElapsedTimer sinceProgress;
        const auto progress = [&](double fraction, std::string_view status) {
            if (!sinceProgress.isValid() || sinceProgress.hasExpired(50)) {
                sinceProgress.start();
                Q_EMIT progressChanged(fraction, toQt(status));
            }
        };
        return [this, path, result = work({progress}, stop.get_token())] { finish(fromPath(path), result); };
    });
    Q_EMIT runningChanged();
    Q_EMIT progressChanged(0, "Exporting");
}

void ExportRunner::finish(const QString& path, const Result<ExportSummary>& result) {
    Q_EMIT runningChanged();
    if (result && !result->fileWarnings.empty())
        Q_EMIT warned(formatFirstLines(result->fileWarnings, 4, "."));
    if (result)
        Q_EMIT workspace_.document.statusMessage(
            QString("Exported %1 (%2). %3")
                .arg(path, toQt(formatBytes(result->bytes)), summariseNotes(result->warnings)));
    else if (stop_.stop_requested())
        Q_EMIT workspace_.document.statusMessage("The export was cancelled, and nothing was written.");
    else
        showError(&window_, "Nothing was exported.", formatDiagnostics({result.error()}));
}

} // namespace sward::ui
