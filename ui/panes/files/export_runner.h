#pragma once

#include "core/export/exporter.h"
#include "ui/panes/files/project_files.h"
#include "ui/state/background_task.h"
#include "ui/state/workspace.h"

namespace sward::ui {

/// Runs exports on a worker thread, and remembers the last one.
class ExportRunner : public QObject {
    Q_OBJECT

public:
    ExportRunner(Workspace& workspace, const ProjectFiles& files, QWidget& window);
    ~ExportRunner() override { cancel(); }

    /// With `isTimelapse`, the dialog opens on a timelapse preset.
    void showDialog(bool isTimelapse = false);
    /// Exports the current project with the last preset and path. Shows the dialog if there was no previous export.
    void repeatLast();
    /// Asks for a file, and renders the scene at the playhead into it. Without a `camera`, that is the shot's.
    void renderImage(const std::optional<Camera>& camera);
    void cancel() { stop_.request_stop(); }
    bool isRunning() const { return task_.isPending(); }

    /// Returns true if no export is running or the user agrees to abort it.
    bool confirmAbort();

Q_SIGNALS:
    void runningChanged();
    /// Reports existing files that the export did not overwrite.
    void warned(const QString& warnings);
    void progressChanged(double fraction, const QString& status);

private:
    using Work = std::function<Result<ExportSummary>(const ProgressReporter&, const std::stop_token&)>;

    void start(const ExportPreset& preset);
    void run(const std::filesystem::path& path, Work work);
    void finish(const QString& path, const Result<ExportSummary>& result);

    Workspace& workspace_;
    const ProjectFiles& files_;
    QWidget& window_;
    std::optional<std::string> lastPreset_; ///< Preset name.
    std::filesystem::path lastPath_;
    QString lastImage_;
    std::stop_source stop_; ///< Stops the export but, unlike `task_.cancel()`, still reports how it ended.
    BackgroundTask task_;
};

} // namespace sward::ui
